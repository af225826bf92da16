"""Usage: lifelib_hashlife.py FILE GENERATIONS. Prints the population that lifelib's HashLife reaches."""

import sys

import lifelib


def main(path: str, generations: int) -> None:
    tree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=4000)
    pattern = tree.load(path)
    print((pattern.advance(generations) if generations else pattern).population)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
