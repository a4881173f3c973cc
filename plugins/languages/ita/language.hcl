code          = "ita"
shortest_stem = 3
description   = "Standard Italian. Open and close e and o are told apart only where an accent shows them."
