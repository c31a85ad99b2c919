#pragma once
const int Size = 11111;
