code        = "bul"
lenders     = ["fra", "rus", "tur"]
description = "Bulgarian, read by phonemes. Spelling does not show stress, so vowels are reduced only in endings that never have it."
