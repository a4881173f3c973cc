# The answers for people to read. `etymon review` serves the same page.

stage "loan_page" "page" {
  recipient  = local.recipient
  donors     = local.donors
  origins    = local.origins
  candidates = stage.detected.candidates
}

output "answers" {
  value       = stage.page.page
  description = "The vocabulary's make-up, each donor's sound changes, and the reasons for every word."
}
