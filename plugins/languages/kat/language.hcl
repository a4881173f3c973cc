code        = "kat"
lenders     = ["fas", "rus"]
description = "Georgian, whose letters each have one sound."
