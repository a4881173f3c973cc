code          = "ron"
family        = "Romance"
relatives     = ["cat", "fra", "ita", "lat", "por", "spa"]
lenders       = ["fra", "hun", "tur"]
shortest_stem = 3
description   = "Romanian, with ş and ţ read as ș and ț."
