# Loanwords in real Uyghur news, from public lexicons and parallel text.
#
# labels.tsv is model-labelled. To improve on it, fill in review.xlsx, save it
# here, and add it to the end of labels.

locals {
  donors = ["ara", "cmn", "fas", "rus"]
}

module "loanwords" {
  source    = "builtin/loanwords"
  recipient = "uig"
  corpus    = data.news["uig"]
  lexicons  = { for donor in local.donors : donor => [data.frequency[donor], data.dictionary[donor]] }
  labels    = ["labels.tsv"]
  parallel  = [data.news]
  treebank  = data.treebank
}

output "origins" { value = module.loanwords.origins }
output "dictionary" { value = module.loanwords.dictionary }
output "correspondences" { value = module.loanwords.correspondences }
output "review" { value = module.loanwords.review }
output "model" { value = module.loanwords.model }
