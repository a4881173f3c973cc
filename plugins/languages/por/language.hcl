code          = "por"
shortest_stem = 3
description   = "Portuguese as spoken in Portugal, with stress found from the spelling. The unreduced e of Brazil and of older loans comes second."
