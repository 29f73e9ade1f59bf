# yaml-language-server: $schema=rules.schema.json
version: 1
name: mcr
description: "Chinese Official: the first total picks the wall, and both totals count its stacks."
source: Chinese Mahjong Competition Rules (1998), article 6; checked against tournament games.

seats: 4
dice: 2d6
tiles:
  flowers: 8
walls: 18
seating: draw

tosses: 2                  # the first total also picks who throws the second
wall:
  chosen_by: first total
count: both totals         # up to 24, so the count can turn a corner

deal:
  rounds: 3
  at_a_time: 4
  finish: jump             # the dealer's last two tiles: upper ones, a stack apart
  replace_from: back

match:
  rounds: 4                # the change of chairs between rounds is left to the players
  dealer_stays_on: []

scoring:
  scorer: chinese official
  minimum: 8               # fan; flowers do not count towards it
