// Marks this directory as holding HIP.
