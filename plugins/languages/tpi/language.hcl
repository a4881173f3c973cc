code        = "tpi"
lenders     = ["eng"]
description = "Tok Pisin."
