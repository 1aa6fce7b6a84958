void launch(int threads);
int main() { launch(1024); }
