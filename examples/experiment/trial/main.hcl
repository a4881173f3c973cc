# One trial: learn from some pairs, and score on others.

variable "train" { type = path }
variable "gold" { type = path }
variable "method" { type = string }

stage "transliterate_train" "learned" {
  pairs  = var.train
  method = var.method
}

stage "transliterate" "converted" {
  model = stage.learned.model
  pairs = var.gold
}

stage "transliterate_score" "scored" {
  predictions = stage.converted.predictions
  gold        = var.gold
}

output "predictions" { value = stage.converted.predictions }
output "accuracy" { value = stage.scored.accuracy }
output "cer" { value = stage.scored.cer }
