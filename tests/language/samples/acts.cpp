#include <iostream>
#include <string>
#include <thread>
#include <vector>

int deep(int n) { volatile int below = n ? deep(n - 1) : -1; return below + 1; }
std::vector<std::string> blocks;

int main(int count, char** words) {
    std::string act;
    std::getline(std::cin, act);
    if (act == "echo") std::cout << std::cin.rdbuf();
    if (act == "arguments") for (int i = 1; i < count; i++) std::cout << "[" << words[i] << "]\n";
    if (act == "fail") blocks.at(1);
    if (act == "hog") for (;;) blocks.emplace_back(1 << 20, 'x');
    if (act == "hold") blocks.assign(150, std::string(1 << 20, 'x'));
    if (act == "garbage") for (int i = 0; i < 1000; i++) blocks.resize(40), blocks[i % 40] = std::string(1 << 20, 'x');
    if (act == "deep") std::cout << deep(1000000) << "\n";
    if (act == "threads") std::thread([] {}).join();
    std::cout << "done\n";
}
