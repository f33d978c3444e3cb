"""A program that reads a JSON list of DOT sources, and prints a JSON list of SVG pictures.

It runs in a process of its own. Graphviz holds the GIL and cannot be interrupted, and its font
library writes warnings straight to the standard error stream.
"""

import json
import sys

import pygraphviz

if __name__ == "__main__":
    graphs = [pygraphviz.AGraph(string=source) for source in json.load(sys.stdin)]
    print(json.dumps([graph.draw(format="svg", prog="dot").decode() for graph in graphs]))
