/** The data that the server stages. `drawing/presenter.py` and `web/ui/staging.py` say what each part means. */

/** @typedef {[number, number]} Point */
/** @typedef {{x: number, y: number, turn: number, scale: number, shown: boolean, text: string | null}} Pose */
/** @typedef {Record<string, Pose>} Scene */
/** @typedef {{parts: string[], route: Point[], counted: boolean}} Travel */
/** @typedef {"step" | "dice" | "splash" | "good" | "bad" | "clash" | "win"} Sound */

/**
 * @typedef {object} Beat
 * @property {string} text
 * @property {number | null} seat
 * @property {number[]} dice
 * @property {Travel | null} travel
 * @property {Scene} poses
 * @property {string | null} flash
 * @property {string | null} picture
 * @property {Sound | null} sound
 */

/**
 * @typedef {object} Frame
 * @property {Scene} scene
 * @property {string} prompt
 * @property {{figure: string, caption: string, alert: string}[]} standings
 * @property {string[]} description
 * @property {number | null} seat
 */

/**
 * @typedef {object} Step
 * @property {Beat[]} beats
 * @property {Frame} [frame] the state after it, unless it is only for the log
 * @property {number} [ply] the length of the game after it
 * @property {boolean} [takeback]
 */

/** @typedef {{piece: string, name: string, picture: string, route: Point[], counted: boolean}} Move */

/**
 * @typedef {object} Choice
 * @property {string} action
 * @property {string} label
 * @property {string} phrase
 * @property {Move | null} move
 * @property {string[]} notes
 * @property {"plain" | "good" | "bad" | "clash"} tone
 * @property {string} tag
 * @property {string | null} picture
 * @property {Scene} poses
 * @property {boolean} refused
 */

/** @typedef {Choice & {move: Move}} BoardChoice */
/** @typedef {{prompt: string, choices: Choice[], forced: string | null, dice: number, void?: Record<string, string>}} Offer */

export {};
