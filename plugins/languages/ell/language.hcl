code        = "ell"
lenders     = ["fra", "ita", "tur"]
description = "Modern Greek. Polytonic spelling is read as monotonic, and words are compared without their accents."
