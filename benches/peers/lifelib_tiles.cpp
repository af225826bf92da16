// Usage: lifelib_tiles FILE GENERATIONS. Prints the population that lifelib's tile engine reaches.

#include <fstream>
#include <iostream>
#include <string>

#include "upattern.h"

int main(int, char** arguments) {
    std::ifstream file(arguments[1]);
    std::string cells;
    for (std::string line; std::getline(file, line);) {
        if (line[0] != '#' && line[0] != 'x') cells += line;
    }
    apg::upattern<apg::VTile44, 28, 44> universe;
    universe.insertPattern(cells);
    universe.advance(0, 0, std::stoull(arguments[2]));
    std::cout << universe.totalPopulation() << '\n';
}
