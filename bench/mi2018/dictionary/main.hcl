# One donor's dictionary, extended with its loans.

variable "donor" { type = string }
variable "base" { type = path }
variable "origins" { type = path }

stage "dictionary_extend" "extended" {
  recipient  = "uig"
  donors     = [var.donor]
  dictionary = var.base
  origins    = var.origins
  threshold  = 0
}

output "added" { value = stage.extended.added }
output "dictionary" { value = stage.extended.dictionary }
