code          = "hbs"
lenders       = ["deu", "lat", "tur"]
scripts       = ["Latin", "Cyrillic"]
shortest_stem = 3
description   = "Bosnian, Croatian, Montenegrin and Serbian, in Latin and Cyrillic script. Pitch and length are not read."
