# Loanwords in sixty sentences of Uyghur, in its Latin alphabet, through every
# stage. The data is small and model-labelled: it shows the shape of each file,
# and is no source for research.

variable "labels" {
  type    = list(path)
  default = ["labels.tsv"]
}

module "loanwords" {
  source    = "builtin/loanwords"
  recipient = "Uyghur"
  corpus    = ["text.txt", "parallel/uig.txt"]
  lexicons  = { for donor in ["ara", "cmn", "fas", "rus"] : donor => "lexicons/${donor}.tsv" }

  # Each of these is optional, and switches more stages on.
  labels     = var.labels
  treebank   = "treebank.conllu"
  parallel   = [{ uig = "parallel/uig.txt", cmn = "parallel/cmn.txt", rus = "parallel/rus.txt" }]
  dictionary = "dictionary.tsv"
  pairs      = { rus = "pairs.tsv" }
  rules      = { rus = "rus.rules" }
}

output "answers" { value = module.loanwords.answers }
output "origins" { value = module.loanwords.origins }
output "dictionary" { value = module.loanwords.dictionary }
output "correspondences" { value = module.loanwords.correspondences }
output "review" { value = module.loanwords.review }
