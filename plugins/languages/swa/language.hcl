code        = "swa"
lenders     = ["ara", "eng"]
description = "Standard Swahili. The implosives are written as plain stops."
