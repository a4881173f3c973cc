code        = "rus"
family      = "Slavic"
description = "Russian, read by phonemes. Spelling does not show stress, so vowels are not reduced."
