"""The tagger of ../bilstm/main.go in PyTorch. It prints its mean loss."""
import os

import torch
from torch import nn

from clock import call

batch, length, width, hidden = 32, 20, 64, 128
words, tags, steps = 1000, 9, 1500

torch.set_num_threads(int(os.environ["THREADS"]))
torch.set_flush_denormal(True)
torch.manual_seed(1)
embedding = nn.Embedding(words, width)
nn.init.normal_(embedding.weight, std=width**-0.5)
reader = nn.LSTM(width, hidden, bidirectional=True)
out = nn.Linear(2 * hidden, tags)
# The same kind of first weights as ours, so that the losses compare.
nn.init.xavier_uniform_(out.weight)
for name, weight in reader.named_parameters():
    bound = (6 / (width + 5 * hidden)) ** 0.5 if name.startswith("weight") else 0
    nn.init.uniform_(weight, -bound, bound)
    if name.startswith("bias_ih"):
        nn.init.ones_(weight[hidden : 2 * hidden])
weights = [*embedding.parameters(), *reader.parameters(), *out.parameters()]
adam = torch.optim.Adam(weights, fused=True)
total = 0.0
with call:
    for _ in range(steps):
        inputs = torch.randint(words, (length, batch))
        scores = out(reader(embedding(inputs))[0])
        loss = nn.functional.cross_entropy(scores.view(-1, tags), inputs.view(-1) % tags)
        adam.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(weights, 5, foreach=True)
        adam.step()
        total += loss.item()
print(f"{total / steps:.3f}")
