code        = "swa"
family      = "Bantu"
relatives   = ["kik", "kin", "lug", "nya", "sna", "zdj", "zul"]
lenders     = ["ara", "eng"]
description = "Standard Swahili. The implosives are written as plain stops."
