code          = "heb"
description   = "Modern Hebrew. Vowel points are read where they are written, and elsewhere a vowel is left open, as V."
shortest_stem = 3
