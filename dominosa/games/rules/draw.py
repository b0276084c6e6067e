"""The draw game: the block game, in which a player who is stuck draws until a tile fits."""

from dominosa.core.phrases import Phrase
from dominosa.games.rules.block import Block


class Draw(Block):
    name = "draw"
    draw_size = 1
    draws_until_fit = True
    text = (*Block.text[:2], Phrase("draw.rule3"), *Block.text[3:])
    rulings = (*Block.rulings, Phrase("draw.ruling4"))
    picture = (
        (1, 1, (3, 5)),
        (2.5, 1, (5, 5)),
        (4, 1, (5, 2)),
        (6.6, 1, (2, 4)),
        (9.2, 0.45, (0, 6)),
        (9.2, 1.55, (1, 4)),
        (5.3, 0.15, "2 = 2"),
        (5.1, 2.4, Phrase("draw.picture")),
    )
