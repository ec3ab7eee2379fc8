/* The yardstick: Skip-Bo Jackpot with four greedy players and the default rules, as fast as we
 * can write it in C. The rules are constants, the bot is fused with the engine, no move is checked
 * and no game is recorded. It prints means per game, which must agree with the package's.
 *
 *     cc -O3 -march=native baseline.c -o baseline && ./baseline GAMES SEED
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { PLAYERS = 4, PILES = 4, STOCK = 15, HAND = 5, DECK = 108, MAX_TURNS = 2000 };
enum { WILD = 13, JACKPOT = 16, NUMBERS = 0x1FFE };
/* A heap of chips is one number: orange in the low byte, and purple above it. */
enum { PURPLE = 256 };

typedef struct {
    uint32_t cards; /* A bit for each kind of card held. */
    int held, chips, stock_left;
    uint8_t copies[32], stock[STOCK + 1];
} Player;

typedef struct {
    uint64_t turns, moves, buys, spent, won, jackpots, first_seat_wins, unfinished;
} Totals;

static inline uint64_t random_word(uint64_t *stream) {
    uint64_t word = *stream += 0x9E3779B97F4A7C15u;
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9u;
    word = (word ^ word >> 27) * 0x94D049BB133111EBu;
    return word ^ word >> 31;
}

static inline int draw(uint8_t *deck, int *size, uint64_t *stream) {
    int place = (random_word(stream) >> 32) * *size >> 32, card = deck[place];
    deck[place] = deck[--*size];
    return card;
}

static inline int worth(int chips) { return chips % PURPLE + 5 * (chips / PURPLE); }

static inline void drop(int doors[2], int orange, int purple, uint64_t *stream) {
    uint64_t flips = random_word(stream);
    int first = __builtin_popcountll(flips & ((1u << orange) - 1)) +
                PURPLE * __builtin_popcountll(flips >> 32 & ((1u << purple) - 1));
    doors[0] += first;
    doors[1] += orange + PURPLE * purple - first;
}

/* `needs` has a byte per pile. The lowest set bit of the result is in the first pile that fits. */
static inline uint32_t piles_needing(uint32_t needs, int number) {
    uint32_t unlike = needs ^ number * 0x01010101u;
    return (unlike - 0x01010101u) & ~unlike & 0x80808080u;
}

static inline void play_game(const uint8_t *full_deck, uint64_t *seed, Totals *totals) {
    uint64_t stream = *seed;
    uint8_t deck[DECK], used[DECK + 16], piles[PILES][16];
    int deck_size = DECK, used_size = 0, pile_size[PILES] = {0}, doors[PILES][2] = {{0}};
    int moves = 0, buys = 0, spent = 0, won = 0, jackpots = 0, turn = 1, seat = 0;
    uint32_t needs = 0;
    Player players[PLAYERS] = {0};
    memcpy(deck, full_deck, DECK);

    for (int pile = 0; pile < PILES; pile++) {
        drop(doors[pile], 3, 0, &stream);
        int card = draw(deck, &deck_size, &stream), number = card == WILD ? 1 : card & 15;
        if (number == 12) used[used_size++] = card;
        else piles[pile][pile_size[pile]++] = card;
        needs |= (number % 12 + 1) << 8 * pile;
    }
    for (Player *player = players; player < players + PLAYERS; player++) {
        player->chips = 7 + PURPLE;
        player->stock_left = STOCK;
        player->held = HAND;
        for (int i = 1; i <= STOCK; i++) player->stock[i] = draw(deck, &deck_size, &stream);
        for (int i = 0; i < HAND; i++) {
            int card = draw(deck, &deck_size, &stream);
            player->copies[card]++;
            player->cards |= 1u << card;
        }
    }

    for (;;) {
        Player *me = &players[seat];
        uint32_t cards = me->cards;
        int held = me->held, top = me->stock[me->stock_left];
    draw_up:
        for (; held < HAND; held++) {
            if (!deck_size) {
                if (!used_size) break;
                memcpy(deck, used, DECK);
                deck_size = used_size;
                used_size = 0;
            }
            int card = draw(deck, &deck_size, &stream);
            me->copies[card]++;
            cards |= 1u << card;
        }
        for (;; ) {
            int card = top, price = (top & 15) - 1, pile, from_stock = 1;
            uint32_t numbers = (cards | cards >> JACKPOT) & NUMBERS;
            uint32_t fits = piles_needing(needs, top & 15) | (top == WILD) << 7;
            moves++;
            if (fits) {
                pile = __builtin_ctz(fits) / 8;
            } else if (((fits = piles_needing(needs, price)) != 0) & (worth(me->chips) >= price)) {
                int purple = price / 5 < me->chips / PURPLE ? price / 5 : me->chips / PURPLE;
                purple += price - 5 * purple > me->chips % PURPLE;
                int orange = price > 5 * purple ? price - 5 * purple : 0;
                pile = __builtin_ctz(fits) / 8;
                me->chips -= orange + PURPLE * purple;
                drop(doors[pile], orange, purple, &stream);
                needs += 1u << 8 * pile;
                buys++;
                spent += orange + 5 * purple;
            } else {
                for (int i = fits = 0; i < PILES; i++) fits |= (numbers >> (needs >> 8 * i & 15) & 1) << i;
                if (!(fits | (cards & 1u << WILD))) {
                    if (held) {
                        card = 31 - __builtin_clz(numbers);
                        card += JACKPOT * !(cards >> card & 1);
                        cards ^= (uint32_t)!--me->copies[card] << card;
                        held--;
                        used[used_size++] = card;
                    }
                    break;
                }
                pile = __builtin_ctz(fits | 16) & 3;
                card = needs >> 8 * pile & 15;
                card = fits ? card + JACKPOT * (cards >> (card + JACKPOT) & 1) : WILD;
                cards ^= (uint32_t)!--me->copies[card] << card;
                held--;
                from_stock = 0;
            }

            piles[pile][pile_size[pile]++] = card;
            needs += 1u << 8 * pile;
            if ((needs >> 8 * pile & 15) == 13) {
                memcpy(used + used_size, piles[pile], 16);
                used_size += pile_size[pile];
                pile_size[pile] = 0;
                needs -= 12u << 8 * pile;
            }
            /* Without a branch, which the CPU would often guess wrong. */
            int opens = card / JACKPOT, *door = &doors[pile][random_word(&stream) & 1];
            int prize = *door & -opens;
            *door -= prize;
            me->chips += prize;
            won += worth(prize);
            jackpots += opens;

            me->stock_left -= from_stock;
            top = me->stock[me->stock_left];
            if (!me->stock_left) {
                totals->first_seat_wins += seat == 0;
                goto over;
            }
            if (!held & !from_stock) goto draw_up;
        }
        me->cards = cards;
        me->held = held;
        if (turn == MAX_TURNS) {
            totals->unfinished++;
            break;
        }
        turn++;
        seat = (seat + 1) % PLAYERS;
    }
over:
    *seed = stream;
    totals->turns += turn;
    totals->moves += moves;
    totals->buys += buys;
    totals->spent += spent;
    totals->won += won;
    totals->jackpots += jackpots;
}

int main(int count, char **arguments) {
    if (count != 3) return fputs("usage: baseline GAMES SEED\n", stderr), 2;
    long games = atol(arguments[1]);
    uint64_t seed = strtoull(arguments[2], NULL, 10), stream = random_word(&seed);
    uint8_t deck[DECK];
    for (int i = 0; i < DECK; i++) deck[i] = i < 96 ? i % 12 + 1 + JACKPOT * (i < 24) : WILD;

    Totals totals = {0};
    struct timespec began, ended;
    clock_gettime(CLOCK_MONOTONIC, &began);
    for (long game = 0; game < games; game++) play_game(deck, &stream, &totals);
    clock_gettime(CLOCK_MONOTONIC, &ended);

    double n = games;
    printf("{\"seconds\": %.6f, \"turns\": %.6f, \"moves\": %.6f, \"buys\": %.6f, "
           "\"chips_spent\": %.6f, \"chips_won\": %.6f, \"jackpots\": %.6f, "
           "\"first_seat_wins\": %.6f, \"unfinished\": %.6f}\n",
           ended.tv_sec - began.tv_sec + (ended.tv_nsec - began.tv_nsec) / 1e9, totals.turns / n,
           totals.moves / n, totals.buys / n, totals.spent / n, totals.won / n,
           totals.jackpots / n, totals.first_seat_wins / n, totals.unfinished / n);
    return 0;
}
