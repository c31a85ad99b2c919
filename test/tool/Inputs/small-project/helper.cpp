unsigned clamp(int n) { return n < 1 ? 1 : n > 99999 ? 99999 : n; }
void vet(int n) {
  if (n < 1 || n > 11111)
    throw n;
}
