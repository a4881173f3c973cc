code        = "eng"
family      = "Germanic"
description = "English, by the regular patterns of its spelling. The consonants are mostly right and the vowels approximate, since stress is not known."
