# yaml-language-server: $schema=rules.schema.json
version: 1
name: sanma
description: "Three-player riichi: one total picks among three walls and counts the stacks."
source: >-
  3-mahjong.com; walls from riichi.wiki; seating and count from
  sanma-senmongakkou.com; dead wall and rounds from mahjongtime.com. All pages read in part.
  From the break on, the hands and the order of draws are checked against the jansou engine.
unconfirmed:
  - The dead wall is 18 tiles at mahjongtime.com, as here, and 14 at riichi.wiki and in jansou.
  - Topping up the dead wall, and when the dealer stays, follow riichi.
  - 3-mahjong.com counts the empty North too, as tables with four walls do.

seats: 3
dice: 2d6
tiles:
  characters: terminals    # 108 tiles
walls: 18
# Automatic tables build four walls. With this line instead, the count includes the empty North:
# walls: {east: 14, south: 13, west: 14, north: 13}
seating: two tosses

tosses: 1
wall:
  chosen_by: first total
count: first total

dead_wall:
  tiles: 18                # 8 replacement tiles, then five indicator stacks
  dora_indicator: 5

deal:
  rounds: 3
  at_a_time: 4
  finish: jump
  replace_from: dead wall

match:
  rounds: 2                # East and South
  dealer_stays_on: [win, ready draw]
