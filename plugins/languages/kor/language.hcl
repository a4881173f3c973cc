code          = "kor"
lenders       = ["cmn", "eng"]
scripts       = ["Hangul"]
shortest_stem = 1
description   = "Korean in Hangul, with the changes that consonants undergo between syllables. A word in hanja has only the pronunciation that a lexicon gives it."
