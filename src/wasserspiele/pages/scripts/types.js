// Written by `python -m tools.script_types`. The Python classes say what each part means.

/** @typedef {Act | EnterRoll | TakeBack | AnswerTakeback | Claim | Leave | Resign | HandToBot | DismissBot | OfferLink | FollowLink | SetHints | StopWaiting} Command */

/** @typedef {[number, number]} Point */

/** @typedef {Record<string, Pose>} Scene */

/** @typedef {"step" | "dice" | "splash" | "good" | "bad" | "clash" | "win"} Sound */

/**
 * @typedef {object} Act see `wasserspiele.play.commands`
 * @property {string} [id]
 * @property {"act"} verb
 * @property {number} version
 * @property {string} action
 */

/**
 * @typedef {object} AnswerTakeback see `wasserspiele.play.commands`
 * @property {string} [id]
 * @property {"answer_takeback"} verb
 * @property {number} entry
 * @property {boolean} agree
 */

/**
 * @typedef {object} Beat see `wasserspiele.contracts.presenter`
 * @property {string} text
 * @property {number | null} seat
 * @property {number[]} dice
 * @property {Travel | null} travel
 * @property {Record<string, Pose>} poses
 * @property {string | null} flash
 * @property {string | null} picture
 * @property {"step" | "dice" | "splash" | "good" | "bad" | "clash" | "win" | null} sound
 * @property {boolean} keeps_dice
 */

/**
 * @typedef {object} BoardMove see `wasserspiele.contracts.presenter`
 * @property {string} piece
 * @property {string} name
 * @property {string} picture
 * @property {[number, number][]} route
 * @property {boolean} counted
 * @property {string[]} along
 */

/**
 * @typedef {object} BoardPreview see `wasserspiele.contracts.editor`
 * @property {string} picture
 * @property {Record<string, any> | null} start
 */

/**
 * @typedef {object} Choice see `wasserspiele.contracts.presenter`
 * @property {string} action
 * @property {string} label
 * @property {BoardMove | null} move
 * @property {string[]} notes
 * @property {"plain" | "good" | "bad" | "clash"} tone
 * @property {string} tag
 * @property {string | null} picture
 * @property {Record<string, Pose>} poses
 * @property {boolean} refused
 * @property {string} phrase
 */

/**
 * @typedef {object} Claim see `wasserspiele.play.commands`
 * @property {string} [id]
 * @property {"claim"} verb
 * @property {string} [key]
 * @property {number | null} [seat]
 * @property {string} [name]
 * @property {string | null} [look]
 */

/**
 * @typedef {object} CodesTarget see `wasserspiele.pages.kits`
 * @property {string} site
 * @property {boolean} shut_in
 */

/**
 * @typedef {object} Control see `wasserspiele.pages.new_game`
 * @property {boolean | number | string} value
 * @property {(boolean | number | string)[]} allowed
 * @property {string} limit
 */

/**
 * @typedef {object} Destination see `wasserspiele.pages.exchange`
 * @property {string} path
 */

/**
 * @typedef {object} DismissBot see `wasserspiele.play.commands`
 * @property {string} [id]
 * @property {"dismiss_bot"} verb
 * @property {number} seat
 */

/**
 * @typedef {object} EnterRoll see `wasserspiele.play.commands`
 * @property {string} [id]
 * @property {"enter_roll"} verb
 * @property {number} version
 * @property {number[]} faces
 */

/**
 * @typedef {object} Findings see `wasserspiele.contracts.editor`
 * @property {Remark[]} remarks
 * @property {Record<string, any> | null} start
 * @property {string} summary
 * @property {Record<string, any>} look
 */

/**
 * @typedef {object} FollowLink see `wasserspiele.play.commands`
 * @property {string} [id]
 * @property {"follow_link"} verb
 * @property {string} key
 */

/**
 * @typedef {object} FormInput see `wasserspiele.pages.form_input`
 * @property {string} [id]
 * @property {SeatPlan[]} seats
 * @property {Record<string, boolean | number | string>} [answers]
 * @property {string[]} [unticked]
 * @property {string[]} [own_scenery]
 * @property {Record<string, any> | null} [start]
 */

/**
 * @typedef {object} FormState see `wasserspiele.pages.new_game`
 * @property {Record<string, Control>} controls
 * @property {OfferedPreset[]} presets
 * @property {Record<string, any>} start
 * @property {boolean} plays_own
 * @property {boolean} scenery
 * @property {Preview | null} preview
 * @property {string} problem
 */

/**
 * @typedef {object} Frame see `wasserspiele.pages.presentation`
 * @property {Record<string, Pose>} scene
 * @property {string} prompt
 * @property {Standing[]} standings
 * @property {string[]} description
 * @property {number | null} seat
 */

/**
 * @typedef {object} Gesture see `wasserspiele.pages.gestures`
 * @property {number} seat
 * @property {string} text
 * @property {string} said
 * @property {[number, number] | null} at
 */

/**
 * @typedef {object} HandToBot see `wasserspiele.play.commands`
 * @property {string} [id]
 * @property {"hand_to_bot"} verb
 * @property {number} seat
 */

/**
 * @typedef {object} Help see `wasserspiele.puzzles.judging`
 * @property {number} stage
 * @property {string} text
 * @property {string | null} piece
 * @property {string | null} action
 */

/**
 * @typedef {object} HelpRequest see `wasserspiele.pages.puzzles`
 * @property {string[]} before
 * @property {string} [tag]
 * @property {number} stage
 */

/**
 * @typedef {object} Hint see `wasserspiele.pages.coach`
 * @property {string} action
 * @property {string} reason
 */

/**
 * @typedef {object} JudgedMove see `wasserspiele.pages.puzzles`
 * @property {boolean} right
 * @property {PuzzleStep[]} steps
 * @property {string} text
 * @property {PuzzleChoice | null} choice
 */

/**
 * @typedef {object} Ladder see `wasserspiele.pages.new_game`
 * @property {Rung[]} rungs
 * @property {string} usual
 */

/**
 * @typedef {object} Leave see `wasserspiele.play.commands`
 * @property {string} [id]
 * @property {"leave"} verb
 * @property {number} seat
 */

/**
 * @typedef {object} LessonOpening see `wasserspiele.pages.teaching`
 * @property {Frame} frame
 * @property {Offer} offer
 * @property {number[]} dice
 * @property {Record<string, Step[]>} answers
 * @property {string} title
 * @property {string} task
 * @property {string} nudge
 * @property {string} moral
 * @property {boolean} unaided
 */

/**
 * @typedef {object} News see `wasserspiele.pages.gestures`
 * @property {string} stamp
 * @property {Gesture[]} gestures
 * @property {Update | null} update
 * @property {number} since
 */

/**
 * @typedef {object} Offer see `wasserspiele.pages.presentation`
 * @property {string} prompt
 * @property {number} dice
 * @property {Choice[]} choices
 * @property {string | null} forced
 * @property {string[]} obvious
 * @property {Record<string, string>} void_rolls
 */

/**
 * @typedef {object} OfferLink see `wasserspiele.play.commands`
 * @property {string} id
 * @property {"offer_link"} verb
 * @property {number} seat
 */

/**
 * @typedef {object} OfferedPreset see `wasserspiele.pages.form_input`
 * @property {Record<string, boolean | number | string>} answers
 * @property {string} line
 * @property {boolean} possible
 * @property {boolean} chosen
 */

/**
 * @typedef {object} Opened see `wasserspiele.contracts.editor`
 * @property {Record<string, any>} draft
 * @property {string} notice
 */

/**
 * @typedef {object} OpenedLink see `wasserspiele.pages.shared.opening`
 * @property {string} markup
 * @property {string} text
 * @property {string} game
 * @property {Record<string, any>} record
 * @property {string} title
 * @property {Record<string, any> | null} draft
 * @property {FormInput | null} entered
 */

/**
 * @typedef {object} OpenedRecord see `wasserspiele.pages.records`
 * @property {Record<string, any>} record
 * @property {number} length
 * @property {string} stage
 * @property {Frame} frame
 * @property {boolean} ended
 * @property {Record<string, any>[]} waypoints
 * @property {number[][]} identities
 * @property {number} spacing
 * @property {number} steps_at_once
 */

/**
 * @typedef {object} Outlook see `wasserspiele.pages.analysis`
 * @property {string} summary
 * @property {number[]} percents
 * @property {Suggestion[]} best
 */

/**
 * @typedef {object} PageCount see `wasserspiele.pages.kits`
 * @property {number | null} pages
 * @property {string} problem
 */

/**
 * @typedef {object} Place see `wasserspiele.contracts.presenter`
 * @property {string} name
 * @property {[number, number]} at
 */

/**
 * @typedef {object} Pose see `wasserspiele.drawing.svg`
 * @property {number} x
 * @property {number} y
 * @property {number} turn
 * @property {number} scale
 * @property {boolean} shown
 * @property {string | null} text
 */

/**
 * @typedef {object} Preview see `wasserspiele.pages.new_game`
 * @property {boolean} hints
 * @property {string[]} differences
 * @property {string | null} length
 * @property {string} picture
 */

/**
 * @typedef {object} PuzzleChoice see `wasserspiele.pages.puzzles`
 * @property {Frame} frame
 * @property {Offer} offer
 * @property {string} allowance
 * @property {number} used_dice
 */

/**
 * @typedef {object} PuzzleMove see `wasserspiele.pages.puzzles`
 * @property {string[]} before
 * @property {string} [tag]
 * @property {string} action
 * @property {number} mistakes
 */

/**
 * @typedef {object} PuzzleOpening see `wasserspiele.pages.puzzles`
 * @property {string} path
 * @property {string} tag
 * @property {PuzzleStep[]} steps
 * @property {PuzzleChoice} choice
 * @property {number} mistakes
 */

/**
 * @typedef {object} PuzzleStep see `wasserspiele.pages.puzzles`
 * @property {string} action
 * @property {Step} step
 * @property {string} allowance
 * @property {number} used_dice
 */

/**
 * @typedef {object} RecordAt see `wasserspiele.pages.records`
 * @property {string} [id]
 * @property {Record<string, any>} record
 * @property {number} [ply]
 */

/**
 * @typedef {object} Remark see `wasserspiele.contracts.editor`
 * @property {string} text
 * @property {string[]} marks
 * @property {boolean} severe
 */

/**
 * @typedef {object} Resign see `wasserspiele.play.commands`
 * @property {string} [id]
 * @property {"resign"} verb
 * @property {number} seat
 */

/**
 * @typedef {object} Rung see `wasserspiele.pages.new_game`
 * @property {string} kind
 * @property {number} number
 * @property {string} name
 * @property {string} title
 * @property {string} line
 */

/**
 * @typedef {object} SeatLabel see `wasserspiele.pages.updates`
 * @property {string} name
 * @property {string} look
 * @property {string} colour
 * @property {boolean} bot
 * @property {string} role
 * @property {boolean} absent
 */

/**
 * @typedef {object} SeatPlan see `wasserspiele.play.founding`
 * @property {string} kind
 * @property {string} [name]
 * @property {string | null} [look]
 */

/**
 * @typedef {object} SetHints see `wasserspiele.play.commands`
 * @property {string} [id]
 * @property {"set_hints"} verb
 * @property {boolean} on
 */

/**
 * @typedef {object} ShownMistake see `wasserspiele.pages.coach`
 * @property {number} ply
 * @property {Choice} played
 * @property {Choice} better
 * @property {string} reason
 */

/**
 * @typedef {object} Standing see `wasserspiele.contracts.presenter`
 * @property {string} figure
 * @property {string} caption
 * @property {string} alert
 */

/**
 * @typedef {object} Step see `wasserspiele.pages.presentation`
 * @property {Beat[]} beats
 * @property {Frame | null} frame
 * @property {number} ply
 * @property {number} version
 * @property {boolean} takeback
 */

/**
 * @typedef {object} StopWaiting see `wasserspiele.play.commands`
 * @property {string} [id]
 * @property {"stop_waiting"} verb
 */

/**
 * @typedef {object} Suggestion see `wasserspiele.pages.analysis`
 * @property {string} action
 * @property {string} gap
 * @property {string} reason
 */

/**
 * @typedef {object} TableOpening see `wasserspiele.pages.table`
 * @property {string} id
 * @property {Update} update
 * @property {Place[]} places
 * @property {boolean} inviting
 */

/**
 * @typedef {object} TakeBack see `wasserspiele.play.commands`
 * @property {string} [id]
 * @property {"take_back"} verb
 * @property {number} version
 */

/**
 * @typedef {object} Tools see `wasserspiele.pages.updates`
 * @property {boolean} undo
 * @property {boolean} hint
 * @property {boolean} react
 */

/**
 * @typedef {object} Travel see `wasserspiele.contracts.presenter`
 * @property {string[]} parts
 * @property {[number, number][]} route
 * @property {boolean} counted
 */

/**
 * @typedef {object} Tried see `wasserspiele.pages.analysis`
 * @property {string | null} action
 * @property {Step | null} step
 * @property {Offer | null} offer
 */

/**
 * @typedef {object} Update see `wasserspiele.pages.updates`
 * @property {number} version
 * @property {number} revision
 * @property {string} stamp
 * @property {boolean} acted
 * @property {Step[]} steps
 * @property {Frame} frame
 * @property {Offer | null} offer
 * @property {boolean} over
 * @property {boolean} waiting
 * @property {boolean} member
 * @property {boolean} shows_turns
 * @property {SeatLabel[]} seats
 * @property {string} notices
 * @property {number | null} loading
 * @property {Tools} may
 */

export {};
