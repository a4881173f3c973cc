"""The model of main.go in PyTorch. For each number on stdin, it trains that many
steps and prints their seconds and mean loss."""
import sys
import time

import torch
from torch import nn

threads, batch, length, width, hidden, words, tags = map(int, sys.argv[1:])
torch.set_num_threads(threads)
print(torch.__version__, flush=True)

for line in sys.stdin:
    steps = int(line)
    torch.manual_seed(1)
    embedding = nn.Embedding(words, width)
    nn.init.normal_(embedding.weight, std=width**-0.5)
    reader = nn.LSTM(width, hidden, bidirectional=True)
    out = nn.Linear(2 * hidden, tags)
    weights = [*embedding.parameters(), *reader.parameters(), *out.parameters()]
    adam = torch.optim.Adam(weights, fused=True)
    total, start = 0.0, time.perf_counter()
    for _ in range(steps):
        inputs = torch.randint(words, (length, batch))
        scores = out(reader(embedding(inputs))[0])
        loss = nn.functional.cross_entropy(scores.view(-1, tags), inputs.view(-1) % tags)
        adam.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(weights, 5, foreach=True)
        adam.step()
        total += loss.item()
    print(time.perf_counter() - start, total / steps, flush=True)
