// Pig's Tail, as far as drawing goes, on boardgame.io: node peer.cjs PORT [FOLDER]
const { Server, FlatFile } = require("boardgame.io/server");

const [port, folder] = process.argv.slice(2);
const RANKS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

const pigtail = {
  name: "pigtail",
  disableUndo: true,
  setup: () => ({
    deck: [..."SHCD"].flatMap((suit) => RANKS.map((rank) => suit + rank)),
    hands: [[], []],
    pile: [],
  }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    draw({ G, playerID, random }) {
      const [card] = G.deck.splice(random.Die(G.deck.length) - 1, 1);
      const matches = G.pile.at(-1)?.[0] === card[0];
      G.pile.push(card);
      if (matches) G.hands[playerID].push(...G.pile.splice(0));
    },
  },
  endIf: ({ G }) => (G.deck.length ? undefined : { scores: G.hands.map((hand) => hand.length) }),
  playerView: ({ G }) => ({ ...G, deck: G.deck.length }),
};

const db = folder ? new FlatFile({ dir: folder }) : undefined;
const server = Server({ games: [pigtail], origins: false, db });
// The store's sweep for expired files reads half-written ones under this load, and crashes.
server
  .run({ port: { host: "127.0.0.1", port: Number(port) } })
  .then(() => db?.games.stopExpiredKeysInterval());
