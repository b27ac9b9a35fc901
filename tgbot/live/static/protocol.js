// What the bot sends, as types. The page never loads this file.

/**
 * @typedef {[style: string, content: string | number][]} Rich
 * @typedef {{type: string, [field: string]: unknown}} Request
 * @typedef {{label: string, style: string | null, send: Request, suit?: string, card?: string, across?: number}} Button
 *
 * @typedef {object} Panel
 * @property {string} kind
 * @property {Rich} text
 * @property {Button[]} buttons
 * @property {string} [title]
 * @property {{name: string, facts: string[], own: boolean}[]} [places]
 * @property {boolean} [won]
 *
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} [count]
 * @property {string} [holds] The count in words.
 * @property {string} [note]
 * @property {string} [out] The sign of a place, or of having left.
 * @property {boolean} [called]
 * @property {number} [rating]
 * @property {string[]} [open] The hand, where it lies face up.
 *
 * @typedef {{kind: string, seat?: number, count?: number, call?: boolean}} Motion
 * @typedef {{length: number, left: number, since: number | null}} Clock
 *
 * @typedef {object} Game
 * @property {number} stock
 * @property {string[]} pile Its top few cards, bottom first.
 * @property {number} laid The size of the whole pile.
 * @property {number} fresh How many cards the last play had.
 * @property {string} story
 * @property {Motion[]} events Since this page's last view.
 * @property {string[]} [openStock]
 * @property {Rich} [news]
 * @property {Rich} [progress]
 * @property {number} [mover]
 * @property {number} [direction]
 * @property {string} [line]
 * @property {string} [token]
 * @property {Clock} [clock]
 *
 * @typedef {{id: number, title: string, seats: Seat[], game?: Game}} Table
 *
 * @typedef {{card: string, choices: (Button & {rank?: string})[]}} Shortcuts Each plays the card.
 *
 * @typedef {object} Own
 * @property {number} turn
 * @property {string[]} hand
 * @property {string[]} [fitting] Only for a player who has a move.
 * @property {string[]} [picked]
 * @property {number[]} [copies] For each picked card, which of its equals it is.
 * @property {string} [prompt]
 * @property {Button[]} [buttons]
 * @property {Button[]} [choices]
 * @property {Shortcuts[]} [shortcuts]
 * @property {Button} [back]
 * @property {"due" | "announced"} [makao]
 * @property {boolean} [hints]
 * @property {{text: Rich, buttons: Button[]}} [lesson]
 *
 * @typedef {{title: string, text: Rich, buttons: Button[], until?: number, urgent?: boolean}} Entry
 * @typedef {{title: string, sections: {heading?: string, entries: Entry[]}[]}} Hall
 * @typedef {{type: "places", now: number, entries: Entry[]}} Places
 *
 * @typedef {object} Review
 * @property {Rich} [text]
 * @property {string} [heading]
 * @property {[step: number, chance: number][]} [curve]
 * @property {[step: number, name: string][]} [moments]
 * @property {string[]} [better] The cards that should have been played next.
 *
 * @typedef {{deal: number, deals: string[], step: number, moves: number, review?: Review}} Replay
 *
 * @typedef {object} View
 * @property {"view"} type
 * @property {number} n
 * @property {number} now
 * @property {Table | null} table
 * @property {string} [start] The start parameter that leads back to this screen.
 * @property {string} [status]
 * @property {number} [seat]
 * @property {Own} [own]
 * @property {Panel} [panel]
 * @property {Hall} [hall]
 * @property {Replay} [replay]
 *
 * @typedef {object} Words
 * @property {"words"} type
 * @property {string} language
 * @property {Record<string, string>} labels
 * @property {[sign: string, name: string][]} reactions
 * @property {Pack | null} pack
 *
 * @typedef {[name: string, rank: string, suit: string]} Face
 * @typedef {{name: string, art: string, cards: Record<string, Face>, suits: Record<string, string>}} Pack
 *
 * @typedef {object} Done
 * @property {"done"} type
 * @property {number} n
 * @property {string} [text]
 * @property {boolean} [outdated]
 * @property {Panel} [sheet]
 * @property {string[]} [cards]
 *
 * @typedef {{type: "reaction", seat: number, sign: string}} Reaction
 * @typedef {{type: "refused", text: string, retry: boolean}} Refused
 * @typedef {{type: "news", text: string}} News
 * @typedef {View | Words | Done | Places | News | Reaction | Refused | {type: "reload" | "heartbeat"}} Message
 */

export {};
