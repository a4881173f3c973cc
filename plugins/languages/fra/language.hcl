code          = "fra"
shortest_stem = 3
description   = "French, by the rules of its spelling. The ending -ent of verbs is read as in nouns."
