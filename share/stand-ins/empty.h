// Stands in for a header of build settings, none of which is needed.
