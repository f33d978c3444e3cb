"""Runs computer players: built-in agents, and outside programs that speak the line protocol.

player.py       a computer player by name, and an outside program as an agent
process.py      one run of a program: time limits and the exchange of lines
logs.py         keeps a bounded part of each move's log
languages.py    the table of languages
build/          compiles Java and C++, in the sandbox
sandbox/        confines a program's files, network, memory and processes
submissions/    turns a class's folder or download into bots
series.py       plays two players against each other; series_report.py adds the statistics
check.py        finds out why a bot fails
client.py       plays at a table of a running server
"""
