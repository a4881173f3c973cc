code          = "ron"
lenders       = ["fra", "hun", "tur"]
shortest_stem = 3
description   = "Romanian, with ş and ţ read as ș and ț."
