/* What each format reads, what it refuses, and files as people save them. */
#include "formats/samples.h"

typedef struct sample {
    const char *text;
    const char *read;
    const char *game;
} sample;

#define EMPTY_ROWS "------------------------"
#define OTHELLO_START EMPTY_ROWS "---OX------XO---" EMPTY_ROWS
#define TO_A_PASS "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8"
#define TO_A_PASS_READ "othello|e6 f6 c4 c5 c6 d6 g7 f4 g4 g6 e7 h8 h6 g5 g8 f8 pass b4|-1"

#define KINGS_SHUFFLE "47-36 3-26 36-47 26-3 47-36 3-26 36-47 26-3 47-36 3-26 36-47"

static const sample good[] = {
    {"[Event \"Open\"]\n[GameType \"21\"]\n[Result \"1-0\"]\n\n1. 11-15 22-18 2. 15x22 25x18 1-0\n",
     "english-draughts|11-15 22-18 15x22 25x18|0|Event=Open", NULL},
    {"[GameType \"21,B,8,8,N1,0\"]\n1.09x13 22 - 18 2. 6- 9 ... 18-14 1/2:1/2",
     "english-draughts|9-13 22-18 6-9 18-14|-2", NULL},
    {"[GameType \"25\"]\n1. ed4 dc5 2. fe3 C5-B4 3. a3:c5 0:1",
     "russian-draughts|e3-d4 d6-c5 f2-e3 c5-b4 a3xc5|1", NULL},
    {"[GameType \"25\"][FEN \"W:Wc3:Bd4,f6,a7.\"]\n1. c3xe5 e5xg7 2. a7b6 2-0",
     "russian-draughts|c3xe5xg7 a7-b6|0", NULL},
    {"[GameType \"25\"][FEN \"W:Wh6,Kh8:Ba7\"]\nhg7 ab6 gf6",
     "russian-draughts|h8-g7 a7-b6 g7-f6|-1", NULL},
    {"[GameType \"20\"]\n1. 32-28 19-23 2. 28x19 14x23 2-0",
     "international-draughts|32-28 19-23 28x19 14x23|0", NULL},
    {"32-28 19-23 *", "international-draughts|32-28 19-23|-1", NULL},
    {"[GameType \"20\"][FEN \"W:WK47:BK3\"]\n" KINGS_SHUFFLE,
     "international-draughts|" KINGS_SHUFFLE "|-1", NULL},
    {"[GameType \"26\"]\n1. c3-d4 f6-e5 2. d4xf6 *", "brazilian-draughts|c3-d4 f6-e5 d4xf6|-1",
     NULL},
    {"[GameType \"23\"]\n1. 11-15 22-18 *", "pool-checkers|11-15 22-18|-1", NULL},
    {"[GameType \"23,W,8,8,A0,0\"]\n1. c3-d4 *", "pool-checkers|11-15|-1", NULL},
    {"[GameType \"30\"]\n1. a3-a4 *", "turkish-draughts|a3-a4|-1", NULL},
    {"[GameType \"21\"]\n[FEN \"B:W21-24:B\"] *\n[GameType \"21\"]\n[FEN \"?:W21:B1\"]\n21-17 *",
     "english-draughts||1\nenglish-draughts|21-17|-1", NULL},
    {"[Variant \"American/English\"]\n1. c3-d4 b6-c5 0-1",
     "english-draughts|11-15 24-19|1|Variant=American/English", NULL},
    {"1. 11-15! {the best} 23-19 $2 (22-18 15x22 (9-13 is illegal) 25-18?!) (as they say) 8-11(!?) "
     "*",
     "english-draughts|11-15 23-19 8-11|-1|1:!|1:the best|2:$2|2:(22-18 15x22 {9-13 is illegal} "
     "25x18?!)|2:as they say|3:!?",
     "english-draughts"},
    {"[Site \"C:\\games\\\"]\n[Round \"11.1]\n[White \"say \\\"hi\\\"\"]\n[Result \"4-6\"]\n21-17 "
     "4-6",
     "italian-draughts|21-17|1|Site=C:\\games\\|Round=11.1|White=say \"hi\"|Score=4-6", NULL},
    {"{one} a3-a4 {two} *\n{three} 9-13 {four} 21-17 *",
     "turkish-draughts|a3-a4|-1|0:one|1:two\nenglish-draughts|9-13 21-17|-1|0:three|1:four", NULL},
    {"11-15 22-18 *", "spanish-draughts|11-15 22-18|-1", "spanish-draughts"},
    {"[GameType \"21\"][FEN \"B:WK29:BK4\"]\n4-8 29-25 8-4 25-29 4-8 29-25 8-4 25-29 4-8",
     "english-draughts|4-8 29-25 8-4 25-29 4-8 29-25 8-4 25-29 4-8|-1", NULL},
    /* Other numberings, and White as the first mover. */
    {"[GameType \"25\"][FEN \"W:WK26:B8-11,19\"] d2xh6xf8xc5xa7 f6-g5 2-0",
     "russian-draughts|d2xh6xf8xc5xa7 f6-g5|0", NULL},
    {"[GameType \"25\"] 22-18 11-15 18x11 *", "russian-draughts|c3-d4 f6-e5 d4xf6|-1", NULL},
    {"[White \"W\"][BlackElo \"9\"][GameType \"21,W,8,8,A0,0\"] cd4 fe5 0-1",
     "english-draughts|11-15 22-18|1|Black=W|WhiteElo=9", NULL},
    {"[White \"W\"][GameType \"21\"] 22-18 11-15 1-0", "english-draughts|11-15 22-18|0|Black=W",
     NULL},
    {"[White \"W\"][GameType \"21\"][FEN \"W:W21-32:B1-12\"] 22-18 1-0",
     "english-draughts|11-15|0|Black=W", NULL},
    {"[White \"W\"][GameType \"21,W,8,8,N1,0\"][FEN \"B:WK1:B21\"] 21-17 1-5 1-0",
     "english-draughts|21-17 1-5|0|Black=W", NULL},
    {"[White \"W\"][FEN \"W:W21,22:B1\"] c3-d4 b8-a7 1-0", "russian-draughts|c3-d4 b8-a7|0|White=W",
     NULL},
    {"[White \"W\"][FEN \"W:W22:B18\"] 22x15 1-0", "english-draughts|22x15|1|White=W", NULL},
    {"[GameType \"25,W,8,8,A0,1\"] f3-e4 *", "russian-draughts|c3-d4|-1", NULL},
    {"[GameType \"22,W,8,8,N1,1\"] 12-16 *", "italian-draughts|21-17|-1", NULL},
    {"[GameType \"22,W,8,8,N1,1\"] 21-17 *", "italian-draughts|21-17|-1", NULL},
    /* Captures that the next moves settle, and Turkish ones by the cells that they take. */
    {"[GameType \"21\"][FEN \"B:W6,7,14,15:B2\"] 2x18 7-3 *", "english-draughts|2x9x18 7-3|-1",
     NULL},
    {"[GameType \"21\"][FEN \"B:W6,7,14,15:B2\"] 2x9x18 (2x18 6-1) *",
     "english-draughts|2x9x18|-1|1:(2x11x18 6-1)", NULL},
    {"[GameType \"30\"][FEN \"W:Wa3:Ba4,b5,h7\"] a3xa4xb5xc5 *", "turkish-draughts|a3xa5xc5|-1",
     NULL},
    {"[GameType \"30\"][FEN \"W:WKa1:Ba4,h7\"] a1xa4 h7-h6 a7-d7 h6-h5 d7-d1 *",
     "turkish-draughts|a1xa7 h7-h6 a7-d7 h6-h5 d7-d1|-1", NULL},
    /* Set-ups, and comments after the result. */
    {"[GameType \"21\"] 11-15 {so} /FEN \"W:W21:B1\"/ 21-17 1-0",
     "english-draughts|21-17|0|0:Before a set-up, from "
     "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12: 11-15 (so)",
     NULL},
    {"[GameType \"21\"][FEN \"B:W21:B1\"] 1-5 /FEN \"W:W21:B5\"/ 21-17 /FEN \"W::\"/ 17-14 *",
     "english-draughts|17-14|-1|0:Before a set-up, from B:W21:B1: 1-5 21-17", NULL},
    {"[GameType \"21\"] 9-13 1-0 {time}\n[GameType \"21\"] 9-14 0-1\n{late}\n\n[GameType \"21\"] "
     "9-13 1-0 timeout\n[GameType \"21\"] 9-14 *\n\n{last}\n",
     "english-draughts|9-13|0|1:time\nenglish-draughts|9-14|1|1:late\nenglish-draughts|9-13|0|1:"
     "timeout\nenglish-draughts|9-14|-1|1:last",
     NULL},
    {"[Black \"Ana\"]\n[Result \"20-44\"]\n1. F5 D6\n2. C3\n",
     "othello|f5 d6 c3|1|Black=Ana|Score=20-44", NULL},
    {"f5d6c3\nF5 F6 E6\n", "othello|f5 d6 c3|-1\nothello|f5 f6 e6|-1", NULL},
    {"1. f5 d6\n2. c4 d3\n3. c3\n", "othello|f5 d6 c4 d3 c3|-1", NULL},
    {TO_A_PASS "b4\n" TO_A_PASS "PAb4\n" TO_A_PASS " -- b4\n" TO_A_PASS "passb4\n",
     TO_A_PASS_READ "\n" TO_A_PASS_READ "\n" TO_A_PASS_READ "\n" TO_A_PASS_READ, NULL},
    {"\"game id\",winner,moves\n17,0,f5d6c3\n18,1,\"d3c5f6\"\n",
     "othello|f5 d6 c3|-1|game_id=17|winner=0\nothello|d3 c5 f6|-1|game_id=18|winner=1", NULL},
    {"League,,\nid,rating,moves\n,(Elo),(cells)\n17,1500,f5d6c3\n",
     "othello|f5 d6 c3|-1|id=17|rating=1500", NULL},
    {"League, round one\nid,moves\n17,f5d6c3\n", "othello|f5 d6 c3|-1|id=17", NULL},
    {"1 (;GM[Othello]PB[Ana]TY[8]RE[-4.000]BO[8 " EMPTY_ROWS " ---O*--- ---*O--- " EMPTY_ROWS
     " *]B[F5//0.1]W[d6/2.5/1];)\n",
     "othello|f5 d6|1|Black=Ana|Score=30-34|1:[%emt 0:00:00.1]|2:[%eval -2.5] [%emt 0:00:01]",
     NULL},
    {"(;GM[Othello]RE[-0.500:t]B[f5];)(;GM[Othello]RE[+64.000:r]B[f5];)",
     "othello|f5|1|Termination=time "
     "forfeit|Margin=-0.5\nothello|f5|0|Termination=resignation|Score=64-0",
     NULL},
    {"[FEN \"8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1\"]\n1. d6 c3 *", "othello|d6 c3|-1", NULL},
    {"f5d6 36-28\nf5f6 (0-1)\nf5f4 : -8\nf5d6c3\n33:31\n",
     "othello|f5 d6|0|Score=36-28\nothello|f5 f6|1\nothello|f5 f4|1|Score=28-36\nothello|f5 d6 "
     "c3|0|Score=33-31",
     NULL},
    {OTHELLO_START " O;F4\nc4c3d3\n" OTHELLO_START " O e3 f3\n" OTHELLO_START " X\nf5d6c3\n",
     "othello|f4|-1\nothello|c4 c3 d3|-1\nothello|e3 f3|-1\nothello|f5 d6 c3|-1", NULL},
    {"[White \"W\"][FEN \"W:W22,23:B9,10\"] 22-18 10-14 1-0",
     "english-draughts|22-18 10-14|1|White=W", NULL},
    {"f5\nf5d6c3\n", "othello|f5|-1\nothello|f5 d6 c3|-1", NULL},
    {"1,44\n2,443322\n", "connect-four|d d|-1\nconnect-four|d d c c b b|-1", NULL},
    {"\"4453\",-2\n", "connect-four|d d e c|-1|Value=-2", NULL},
    {"% openings\n" OTHELLO_START " X; F5:+0;\n", "othello||-1|MoveScores=F5:+0;", NULL},
    {"4453 -2\n4 4 5\n", "connect-four|d d e c|-1|Value=-2\nconnect-four|d d e|-1", NULL},
    {"88\n", "logicon|h h|-1", "logicon"},
    {"libflex record 1\ngame one-two:width=2,height=2\ntag Event \"Club\"\nmoves a1+b1\ncomment "
     "\"so\"\nmoves a2\nresult 1\n",
     "one-two|a1+b1 a2|1|Event=Club|1:so", NULL},
};

START_TEST(a_sample_is_read) {
    ck_assert_str_eq(reading_of(good[_i].text, strlen(good[_i].text), good[_i].game),
                     good[_i].read);
}
END_TEST

static const sample bad[] = {
    {"[GameType \"21\"]\n1. 11-15 22-18\n2. 9-13 *\n[GameType \"21\"]\n9-13 *",
     "error -8: in:3: game 1, ply 3: 9-13 is illegal: a capture is compulsory: "
     "15x22\nenglish-draughts|9-13|-1",
     NULL},
    {"[GameType \"25\"][FEN \"W:Wh6,Kh8:Ba7\"]\nhg7",
     "error -9: in:2: game 1, ply 1: hg7 is ambiguous: it may be h6-g7, h8-g7", NULL},
    {"11-15 {first} 22-18\n15x22 9-13 *",
     "error -8: in:2: game 1, ply 4: 9-13 is illegal: no piece of yours stands on 9 (read as "
     "english-draughts)",
     NULL},
    {"32-28 19-23 33-29 *",
     "error -8: in:1: game 1, ply 3: 33-29 is illegal: a capture is compulsory: 28x19 (read as "
     "international-draughts)",
     NULL},
    {"[GameType \"27\"]\n32-28 *",
     "error -12: in:1: game 1: libflex does not play game type 27 (Canadian draughts)", NULL},
    {"[GameType \"20\"][DrawRules \"drawn-endings=on\"][FEN \"W:WK47:BK3\"]\n" KINGS_SHUFFLE,
     "error -8: in:2: game 1, ply 11: 36-47 is illegal: the game is over", NULL},
    {"[GameType \"21\"]\n11-15 {open\n[GameType \"21\"]\n9-13 *",
     "error -15: in:2: game 1: a { is never closed\nenglish-draughts|9-13|-1", NULL},
    {"[GameType \"21\"]\n11-15 { a { b } }", "error -7: in:2: game 1, ply 2: \"}\" is no move",
     NULL},
    {"[GameType \"21\"]\n11-15 /W:W21:B1/ *",
     "error -15: in:2: game 1: a set-up must be /FEN \"...\"/", NULL},
    {"[GameType \"21\"][FEN \"B:W6,7,14,15:B2\"] 2x18 *",
     "error -9: in:1: game 1, ply 1: 2x18 is ambiguous: it may be 2x9x18, 2x11x18", NULL},
    {"[GameType \"25\"] 22-18 11-15 21-17 *",
     "error -8: in:1: game 1, ply 3: 21-17 is illegal: a capture is compulsory: 18x11", NULL},
    {"[GameType \"21,W,8,8,A0,0\"] c3-d4 f6-e5 a3-b4 *",
     "error -8: in:1: game 1, ply 3: a3-b4 is illegal: a capture is compulsory: d4xf6", NULL},
    {"[GameType \"25\"][FEN \"W:W30-33:B1\"] *",
     "error -6: in:1: game 1: the FEN names a square off the board", NULL},
    {"[GameType \"21,W,10,10,N2,0\"] 32-28 *",
     "error -12: in:1: game 1: libflex does not play game type 21 on 10x10", NULL},
    {"[GameType \"21,R,8,8,N1,0\"] 9-13 *",
     "error -15: in:1: game 1: a GameType looks like \"21,B,8,8,N1,0\"; this one goes on with "
     "\"R,8,8,N1,0\"",
     NULL},
    {"f5d6a1c3\nf5f6e6\n",
     "error -8: in:1: game 1, ply 3: a1 is illegal: a1 turns no disc\nothello|f5 f6 e6|-1", NULL},
    {"(;GM[Othello]TY[10]B[f5];)(;GM[Othello]B[f5];)(;GM[Othello]B[f5]",
     "error -12: in:1: game 1: libflex plays Othello on 8x8, not TY[10]\nothello|f5|-1\nerror -15: "
     "in:1: game 3: the game lacks its closing ;)",
     NULL},
    {"z5d6c3\nf5f6e6\nf6d6c3\n",
     "error -7: in:1: game 1, ply 1: \"z5\" is no move of othello, whose moves look like "
     "d3\nothello|f5 f6 e6|-1\nerror -8: in:3: game 3, ply 1: f6 is illegal: f6 turns no disc",
     NULL},
    {"44x3\n4453\n",
     "error -7: in:1: game 1, ply 3: \"x\" is no move of connect-four, whose moves look like "
     "a\nconnect-four|d d e c|-1",
     NULL},
    {"1234,4453\n",
     "error -15: in:1: game 1: two columns could be the moves; add a header that calls one `moves`",
     NULL},
    {"(;GM[Othello]B[f5]B[d6];)",
     "error -8: in:1: game 1, ply 2: B[d6] is illegal: it is White's turn", NULL},
    {"(;FF[4]GM[2];B[fe](;W[df])(;W[ff]))",
     "error -12: in:1: game 1: the file is in SGF, which libflex does not read; save the game as "
     "GGF, PGN or a transcript",
     NULL},
    {"libflex record 2\ngame othello\nresult draw\n",
     "error -16: in:1: game 1: the record is in format 2, and libflex 1.1.0 reads up to 1: it "
     "needs a newer libflex",
     NULL},
    {"libflex record 1\ngame othello\nmoves f5\nlibflex record 1\ngame kono\nresult unfinished\n",
     "error -15: in:1: game 1: the record is cut short: it lacks its `result` line\nkono||-1",
     NULL},
    {"libflex record 1\ngame othello\nresult 2\n",
     "error -15: in:3: game 1: \"2\" is no result of this game", NULL},
    {"libflex record 1\nmoves f5\n",
     "error -15: in:2: game 1: the line `game` must come before `moves`", NULL},
    {"Dear diary,\nnothing here.\n", "error -15: in: there is no game in any known format", NULL},
    {"", "", NULL},
};

static const sample tables[] = {
    {"who,moves\n\xd0\x97\xd0\xb0\xd1\x85 \xe2\x80\x93 B,f5d6c3\n",
     "othello|f5 d6 c3|-1|who=\xd0\x97\xd0\xb0\xd1\x85 \xe2\x80\x93 B", NULL},
    {"who,elo,moves\nAna; 5\" | Jr,1500,f5d6c3\n", "othello|f5 d6 c3|-1|who=Ana; 5\" | Jr|elo=1500",
     NULL},
    {"who;elo;moves\n\"say \"\"hi\"\"\";1,5;f5d6c3\n", "othello|f5 d6 c3|-1|who=say \"hi\"|elo=1,5",
     NULL},
    {"id\twho\tmoves\n\tAna\tf5d6c3\n", "othello|f5 d6 c3|-1|id=|who=Ana", NULL},
    {"who,moves\n\"Ana\nPop\",f5d6c3\nIon,f5f6e6\n",
     "othello|f5 d6 c3|-1|who=Ana Pop\nothello|f5 f6 e6|-1|who=Ion", NULL},
    {"who,moves\nIon,f5f6e6\n\"Ana,f5d6c3\nEva,f5d6c3\n",
     "othello|f5 f6 e6|-1|who=Ion\nerror -15: in:3: game 2: a quote is still open on line 4", NULL},
    {"#,Elo (B),moves,Result\n1,A1,f5,0-1\n#,Elo (B),moves,Result\n2,,f5d6,40-24\n",
     "othello|f5|1|Column1=1|Elo_B=A1|Result=0-1\nothello|f5 "
     "d6|0|Column1=2|Elo_B=|Result=40-24|Score=40-24",
     NULL},
    {"Moves,Game,Winner\n2,f5d6,white\n", "othello|f5 d6|1|Moves=2|Winner=white", NULL},
    {"Season,23\nid;moves;score\n1234;\"44\";-1\n", "connect-four|d d|-1|id=1234|score=-1|Value=-1",
     NULL},
    {"who,moves,result\nAna,4 4 5,1-0\n", "connect-four|d d e|0|who=Ana|result=1-0", NULL},
    {"id,moves\n1,\n2,f5d6\n", "error -15: in:2: game 1: \"\" holds no move\nothello|f5 d6|-1|id=2",
     NULL},
    {"```\nid,moves\n1,4453.0\n2,4.453\nTotal,8906\n```\n",
     "connect-four|d d e c|-1|id=1\nconnect-four|d d e c|-1|id=2", NULL},
    {"who,moves\nIon,f5f6\nPop, Ana,f5d6c3\n",
     "othello|f5 f6|-1|who=Ion\nothello|f5 d6 c3|-1|who=Pop", NULL},
    {"id,game\n1,4\n2,44\n", "connect-four|d|-1|id=1\nconnect-four|d d|-1|id=2", NULL},
    {"Ana,03-01,f5d6c3,20-44\n", "othello|f5 d6 c3|1|Score=20-44", NULL},
    {"A," OTHELLO_START " O,f4f3\nB," OTHELLO_START " O,f5d6\n",
     "othello|f4 f3|-1\nothello|f5 d6|-1", NULL},
    {"Ana f5d6c3d3c4\nIon f5f6e6f4e3\n",
     "othello|f5 d6 c3 d3 c4|-1|0:Ana\nothello|f5 f6 e6 f4 e3|-1|0:Ion", NULL},
    {"Games\n17,f5d6c3\n", "othello|f5 d6 c3|-1", NULL},
};

START_TEST(a_table_keeps_its_other_columns_as_they_were_saved) {
    ck_assert_str_eq(reading_of(tables[_i].text, strlen(tables[_i].text), NULL), tables[_i].read);
}
END_TEST

START_TEST(a_bad_game_is_reported_and_the_rest_are_read) {
    ck_assert_str_eq(reading_of(bad[_i].text, strlen(bad[_i].text), bad[_i].game), bad[_i].read);
}
END_TEST

/* Replaces `from` outside quotes and brackets, where it is notation and not somebody's text. */
static size_t retype(const char *text, char from, const char *to, char *saved) {
    size_t count = 0;
    int depth = 0;
    for (bool quoted = false; *text; text++) {
        quoted ^= *text == '"';
        quoted &= *text != '\n';
        depth += (*text == '{' || *text == '(') - (*text == '}' || *text == ')');
        const bool replaced = *text == from && (from == '\n' || (!quoted && !depth));
        memcpy(saved + count, replaced ? to : text, replaced ? strlen(to) : 1);
        count += replaced ? strlen(to) : 1;
    }
    return count;
}

START_TEST(a_file_reads_the_same_however_it_was_saved) {
    static const struct {
        const char *before;
        char from;
        const char *to;
    } habits[] = {{"", '\n', "\r\n"},
                  {"", '\n', "\r"},
                  {"", '\n', "  \n\n"},
                  {"\xef\xbb\xbf", '\n', "\n"},
                  {"Games of the winter league\n\n", '\n', "\n"},
                  {"", ' ', "\t"},
                  {"", ' ', "\xc2\xa0"},
                  {"", ' ', "\xa0"},
                  {"", '-', "\xe2\x80\x93"}};
    const sample *clean = &good[_i];
    char saved[4096];
    for (int i = 0; i < COUNT_OF(habits); i++) {
        size_t count = (size_t)sprintf(saved, "%s", habits[i].before);
        count += retype(clean->text, habits[i].from, habits[i].to, saved + count);
        const char *read = reading_of(saved, count, clean->game);
        ck_assert_msg(!strcmp(read, clean->read), "habit %d: %s", i, read);
    }
    for (size_t high_first = 0; high_first < 2; high_first++) {
        memset(saved, 0, sizeof saved);
        saved[high_first] = '\xff';
        saved[!high_first] = '\xfe';
        for (size_t at = 0; clean->text[at]; at++) {
            saved[2 * at + 2 + high_first] = clean->text[at];
        }
        ck_assert_str_eq(reading_of(saved, 2 * strlen(clean->text) + 2, clean->game), clean->read);
        ck_assert_str_eq(reading_of(saved + 2, 2 * strlen(clean->text), clean->game), clean->read);
    }
}
END_TEST

START_TEST(typographic_signs_and_capitals_are_notation) {
    const char *text = "[GAMETYPE \u201c25\u201d]\n[White \u201cAna\u201d]\n1. C3\u2013D4 "
                       "F6\u2014E5 2. D4\u00d7F6 2\u2026 G7XE5 \u00bd\u2013\u00bd";
    ck_assert_str_eq(reading_of(text, strlen(text), NULL),
                     "russian-draughts|c3-d4 f6-e5 d4xf6 g7xe5|-2|White=Ana");
}
END_TEST

START_TEST(quotes_of_two_kinds_may_enclose_a_value) {
    const char *text = "[White \u201cA\"] [Black \"B\u201d] [Site \"C \"D\" \u201d\"] f5";
    ck_assert_str_eq(reading_of(text, strlen(text), NULL),
                     "othello|f5|-1|White=A|Black=B|Site=C \"D\" \u201d");
}
END_TEST

START_TEST(eight_bit_names_keep_their_bytes) {
    const char *text = "[White \"Ren\xe9\"]\n[Black \"\xc8\xe2\xe0\xed\"]\n[GameType \"25\"]\n*";
    flex_record *record = record_of(text);
    ck_assert_str_eq(summary_of(record), "russian-draughts||-1|White=René|Black=Иван");
    ck_assert_ptr_nonnull(
        strstr(written_as(record, FLEX_FORMAT_PDN, NULL), "[Black \"\xc8\xe2\xe0\xed\"]"));
    ck_assert_ptr_nonnull(strstr(written_as(record, FLEX_FORMAT_FLEX, NULL), "\"Ren\xe9\""));
    flex_record_free(record);

    const flex_reader_settings settings = {.size = sizeof settings,
                                           .bytes = text,
                                           .byte_count = strlen(text),
                                           .encoding = FLEX_ENCODING_WINDOWS_1251};
    flex_record_reader *reader = flex_record_reader_new(context, &settings, &error);
    ck_assert_int_eq(flex_record_reader_next(reader, &record, &error), 1);
    ck_assert_ptr_nonnull(strstr(written_as(record, FLEX_FORMAT_PDN, NULL), "[Black \"Иван\"]"));
    flex_record_free(record);
    flex_record_reader_free(reader);
}
END_TEST

START_TEST(a_game_that_fits_several_kinds_says_so) {
    flex_record *record = record_of("11-15 22-18 *");
    flex_record_info info = FLEX_INIT(flex_record_info);
    assert_ok(flex_record_describe(record, &info, &error));
    ck_assert_str_eq(summary_of(record), "english-draughts|11-15 22-18|-1");
    ck_assert_str_eq(info.also_fits, "spanish-draughts pool-checkers");
    flex_record_free(record);
}
END_TEST

START_TEST(a_comment_directly_above_the_tags_opens_that_game) {
    const char *text = "9-13 1-0\n{one}\n\n{two}\n[Event \"E\"]\n9-14 *";
    ck_assert_str_eq(reading_of(text, strlen(text), NULL),
                     "english-draughts|9-13|0|1:one\nenglish-draughts|9-14|-1|Event=E|0:two");
}
END_TEST

START_TEST(pdn_keeps_the_draw_rules_and_the_first_mover) {
    flex_game *game = game_at("english-draughts:quiet-limit=20", "W:W21-32:B1-12", "22-18");
    flex_record *record = flex_record_new(game, &error);
    flex_record *read = record_of(written_as(record, FLEX_FORMAT_PDN, NULL));
    flex_game_info info = FLEX_INIT(flex_game_info);
    assert_ok(flex_game_describe(flex_record_game(read), &info, &error));
    ck_assert_str_eq(summary_of(read), "english-draughts|22-18|-1");
    ck_assert_uint_eq(info.repetition, 3);
    ck_assert_uint_eq(info.quiet_limit, 20);
    flex_record_free(read);
    flex_record_free(record);
    flex_game_free(game);
}
END_TEST

START_TEST(endless_rules_apply_only_where_they_are_named) {
    flex_record *record = record_of("libflex record 1\ngame kono:quiet-limit=7\nresult unfinished");
    flex_game_info info = FLEX_INIT(flex_game_info);
    assert_ok(flex_game_describe(flex_record_game(record), &info, &error));
    ck_assert_uint_eq(info.repetition, 0);
    ck_assert_uint_eq(info.quiet_limit, 7);
    flex_record_free(record);
}
END_TEST

static const struct {
    const char *opening;
    const char *unit;
    size_t repeats;
    const char *closing;
    const char *words;
} excesses[] = {
    {"11-15 ", "1", 300, "", "255 bytes"},
    {"11-15 ", "(", 100000, "", "100 deep"},
    {"11-15 {", "long ", 300000, "}", "1048576 bytes"},
    {"", "[A \"\"]", 1001, "11-15", "1000 tags"},
    {"11-15 ", "x", (size_t)FLEX_MAX_RECORD_LINE + 1, "", "16777216 bytes"},
    {"[FEN \"B:WK29:BK4\"]\n", "4-8 29-25 8-4 25-29\n", 250001, "", "1000000 plies"},
};

START_TEST(past_a_limit_comes_a_refusal) {
    const size_t unit = strlen(excesses[_i].unit);
    char *text = malloc(unit * excesses[_i].repeats + 128);
    size_t count = (size_t)sprintf(text, "[GameType \"21\"]\n%s", excesses[_i].opening);
    for (size_t i = 0; i < excesses[_i].repeats; i++, count += unit) {
        memcpy(text + count, excesses[_i].unit, unit);
    }
    count += (size_t)sprintf(text + count, "%s\n[GameType \"21\"]\n9-13 *", excesses[_i].closing);
    const char *read = reading_of(text, count, NULL);
    ck_assert_msg(!strncmp(read, "error -17", 9) && strstr(read, excesses[_i].words) &&
                      strstr(read, "\nenglish-draughts|9-13|-1"),
                  "%s", read);
    free(text);
}
END_TEST

typedef struct trickle {
    const char *game;
    size_t given;
    size_t total;
    bool fails;
} trickle;

static int64_t give_three_bytes(void *user, void *buffer, uint64_t capacity) {
    trickle *stream = user;
    size_t count = 0;
    for (; count < 3 && count < capacity && stream->given < stream->total; count++) {
        ((char *)buffer)[count] = stream->game[stream->given++ % strlen(stream->game)];
    }
    return !count && stream->fails ? -1 : (int64_t)count;
}

/* Returns the most memory that was held. */
static size_t stream_games(size_t games, bool fails) {
    trickle stream = {good[0].text, 0, games * strlen(good[0].text), fails};
    const flex_reader_settings settings = {
        .size = sizeof settings, .read = give_three_bytes, .user = &stream};
    test_heap heap = {0};
    flex_context *own = context_on(&heap);
    flex_record_reader *reader = flex_record_reader_new(own, &settings, &error);
    flex_record *record;
    size_t read = 0;
    int32_t status;
    for (; (status = flex_record_reader_next(reader, &record, &error)) == 1; read++) {
        flex_record_free(record);
    }
    ck_assert_int_eq(status, fails ? FLEX_ERROR_IO : 0);
    ck_assert_uint_ge(read, games - fails);
    ck_assert_int_eq(flex_record_reader_next(reader, &record, &error), 0);
    flex_record_reader_free(reader);
    flex_context_free(own);
    ck_assert_uint_eq(heap.bytes, 0);
    return heap.peak_bytes;
}

START_TEST(a_stream_is_read_in_flat_memory) {
    ck_assert_uint_eq(stream_games(10000, false), stream_games(1000, true));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_sample_is_read, 0, COUNT_OF(good));
    tcase_add_loop_test(tests, a_table_keeps_its_other_columns_as_they_were_saved, 0,
                        COUNT_OF(tables));
    tcase_add_loop_test(tests, a_bad_game_is_reported_and_the_rest_are_read, 0, COUNT_OF(bad));
    tcase_add_loop_test(tests, a_file_reads_the_same_however_it_was_saved, 0, COUNT_OF(good));
    tcase_add_test(tests, typographic_signs_and_capitals_are_notation);
    tcase_add_test(tests, quotes_of_two_kinds_may_enclose_a_value);
    tcase_add_test(tests, eight_bit_names_keep_their_bytes);
    tcase_add_test(tests, a_game_that_fits_several_kinds_says_so);
    tcase_add_test(tests, a_comment_directly_above_the_tags_opens_that_game);
    tcase_add_test(tests, pdn_keeps_the_draw_rules_and_the_first_mover);
    tcase_add_test(tests, endless_rules_apply_only_where_they_are_named);
    tcase_add_loop_test(tests, past_a_limit_comes_a_refusal, 0, COUNT_OF(excesses));
    tcase_add_test(tests, a_stream_is_read_in_flat_memory);
}
