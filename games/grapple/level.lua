-- The level. Save this file in mid-swing, and the world changes round you.
--
--   #  stone       o  peg          ~  live wire     =  ferry        *  gem
--   P  start       C  checkpoint   G  goal
--   B  boulder, tied over the wheels O to the counterweight W, which carries the gate |

return {
  map = {
    "#####                       #########################                             ################              #",
    "#####                       #########################                                           ##              #",
    "###                           ####################                                   O        O ##              #",
    "#                                ##########                                                     ##      o       #",
    "#                                    ####                                                       ##              #",
    "#                                     ##                                                        ##              #",
    "#              o                      ##                                                 *      ##              #",
    "#                                     ##     o                                                  ##      *    G  #",
    "#                                     ##                                              B         ##         ######",
    "#                                                                                     ####     W##         ######",
    "#                                                                  *                   ##     ####         ######",
    "##                                            *                                                |           ######",
    "##                                                                                             |          #######",
    "###  P         *        C           *               C                         C                |   C      #######",
    "##########            ########                   #########====              #####################################",
    "##########           #########                   #########                  #####################################",
    "###########          #########                   #########                  #####################################",
    "###########          #########                   #########                  #####################################",
    "###########~~~~~~~~~~#########~~~~~~~~~~~~~~~~~~~#########~~~~~~~~~~~~~~~~~~#####################################",
    "#################################################################################################################",
  },
  ferry = { tiles = 14, seconds = 9 }, -- how far it goes, and how long a round trip takes
  signs = {
    { 6.5, 7, "Hold the left button\nto hang from the peg" },
    { 26, 5, "Jump off the rope\nfor extra height" },
    { 56, 8, "Ride the ferry" },
    { 79.5, 6.5, "That boulder could lift the gate.\nHook it and reel in" },
    { 102, 10, "Climb the rope,\nthen swing" },
  },
}
