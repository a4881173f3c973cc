code        = "swa"
family      = "Bantu"
relatives   = ["kik", "kin", "lug", "nya", "sna", "zdj", "zul"]
description = "Standard Swahili. The implosives are written as plain stops."
