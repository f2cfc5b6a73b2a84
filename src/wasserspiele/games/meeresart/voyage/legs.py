"""The seas of the voyage in their order, and what is said about each. Their set-ups are in `seas/`."""

from wasserspiele.contracts.voyage import Leg
from wasserspiele.games.meeresart.rules.board import Board
from wasserspiele.locales import N_, Words

LEGS = (
    Leg(
        "ring",
        N_("The Swim Ring"),
        N_("Out and home"),
        N_("Say “alone” and land exactly on someone. Then say “together” and bring them to the boat with two dice."),
    ),
    Leg(
        "heart",
        N_("The Heart"),
        N_("Several rescuers"),
        N_("Now you have more rescuers. With several in the water, more rolls reach somebody."),
    ),
    Leg(
        "fish",
        N_("The Fish"),
        N_("Forks and a first hurdle"),
        N_("From now on it takes a 4, 5 or 6 to leave the boat. Wait at a fork, where a roll has the most ways to go."),
        N_("Here the way forks. Wait at a fork, where a roll has the most ways to go."),
    ),
    Leg(
        "anchor",
        N_("The Anchor"),
        N_("Dead ends"),
        N_("Everyone waits at a dead end. If your roll is too high, you turn round there and swim back."),
    ),
    Leg(
        "hourglass",
        N_("The Hourglass"),
        N_("Encounters"),
        N_(
            "Everybody has to get through the narrow middle. Land on each other: with a 5 or more, both swim on at "
            "once."
        ),
    ),
    Leg(
        "snail",
        N_("The Sea Snail"),
        N_("One person per rescuer"),
        N_("People wait side by side, but a rescuer can take only one. Whoever lands on a second swims one field on."),
    ),
    Leg(
        "wheel",
        N_("The Ship's Wheel"),
        N_("Boat in the middle"),
        N_("Now you know all the rules. The way home is always short here, so it all depends on where you wait."),
    ),
    Leg(
        "starfish",
        N_("The Starfish"),
        N_("One rescuer each"),
        N_("Everybody has just one rescuer. From the middle, every arm is within reach."),
        N_(
            "In a team everybody has just one rescuer here, but you have two. "
            "From the middle, every arm is within reach."
        ),
    ),
    Leg(
        "net",
        N_("The Net"),
        N_("Five rescuers each"),
        N_("Everybody has five rescuers, and the ways cross everywhere. One encounter can set off the next."),
    ),
    Leg(
        "necklace",
        N_("The Pearl Necklace"),
        N_("The lifebuoy"),
        N_("With the lifebuoy, a rescuer takes along any number of people. Thread them up like pearls."),
    ),
    Leg(
        "octopus",
        N_("The Octopus"),
        N_("Gather or go home?"),
        N_("Six arms, eight people and the lifebuoy. Is one more arm worth it, or is it time to swim home?"),
    ),
    Leg(
        "sailboat",
        N_("The Sailing Boat"),
        N_("Only one die"),
        N_("For “together” you roll one die and add 3. That is never less than 4, and never more than 9."),
    ),
    Leg(
        "turtle",
        N_("The Turtle"),
        N_("A slow start"),
        N_("Only a 5 or a 6 gets you off the boat. Once you are on the shell, ways lead everywhere."),
        N_(
            "A team needs a 5 or a 6 to get off the boat here, but you do not. Once you are on the shell, ways lead "
            "everywhere."
        ),
    ),
    Leg(
        "bottle",
        N_("The Bottle"),
        N_("The cork sticks"),
        N_(
            "Only a 6 gets you off the boat. But some people wait just six fields away, so choose that first swim well."
        ),
        N_("A team needs a 6 to get off the boat here, but you do not. The neck is long, so meet inside the bottle."),
    ),
    Leg(
        "crab",
        N_("The Crab"),
        N_("Obstacles"),
        N_("A 4 on “alone” sends you towards the boat. So does an 8 on “together”, and you have to let go."),
    ),
    Leg(
        "whale",
        N_("The Whale"),
        N_("Much to lose"),
        N_("The lifebuoy is back, but the obstacles stay. The more people you gather, the more an 8 costs."),
    ),
    Leg(
        "lightning",
        N_("The Lightning"),
        N_("Harder obstacles"),
        N_("In this storm the unlucky number is 7, the most common of all. It turns an encounter into a quarrel too."),
    ),
    Leg(
        "palm",
        N_("The Palm Tree"),
        N_("The long trunk"),
        N_(
            "The leaves are near, and the island is far. With one die and obstacles, every 5 on the way home makes "
            "you let go."
        ),
    ),
    Leg(
        "duck",
        N_("The Duck"),
        N_("One big round"),
        N_(
            "One rescuer each, the lifebuoy, and only a 5 or a 6 gets you off the boat. So stay out for as long as "
            "you can."
        ),
        N_("You have one rescuer and the lifebuoy. Can you gather everyone in one round?"),
    ),
    Leg(
        "lighthouse",
        N_("The Lighthouse"),
        N_("All at once"),
        N_("Ten people, the lifebuoy, one die and the harder obstacles. Bring them all aboard, and you are home."),
    ),
)
BY_NAME = {leg.name: leg for leg in LEGS}
"""A leg's board has the leg's English name."""


def board_title(board: Board, t: Words) -> str:
    """A board's name, translated if it is a leg's. The sea of a day has its date after a comma."""
    name, comma, day = board.name.partition(", ")
    return t(name) + comma + day if name in BY_NAME else board.name
