"""Fit the vote model to the sample mails: `python -m training.fit`, with the extra `train`.

Word vectors start from those of sentence-transformers/all-MiniLM-L6-v2 (Apache-2.0), which is
downloaded from Hugging Face.
"""

import json
import random
from collections.abc import Sequence
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from pbm.orders.ballots.network import SCALE, WEIGHTS, Network
from pbm.orders.ballots.tokens import NAME
from training.mails import TARGET, Mail, Samples, all_rows

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
WORD, STATE = 32, 48  # the sizes of the vectors
NETWORKS = 3
ROUNDS, BATCH, RATE = 28, 64, 0.006
WRONG_NAME = 1.5  # what a name wrongly taken costs, beside a vote missed
NOTHING = -30.0  # odds for what is left out of a maximum


def pretrained(words: Sequence[str]) -> Tensor:
    """Standardised. Names and marks, and words that it lacks, get noughts."""
    table = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
    lines = Path(hf_hub_download(PRETRAINED, "vocab.txt")).read_text("utf-8").split("\n")
    places = {word: at for at, word in enumerate(lines) if word.isalpha()}
    known = torch.tensor([word in places for word in words])[:, None]
    vectors = table["embeddings.word_embeddings.weight"][[places.get(word, 0) for word in words]]
    vectors = vectors - vectors[known[:, 0]].mean(0)
    return vectors / vectors[known[:, 0]].std() * known


class Model(nn.Module):
    def __init__(self, words: Sequence[str]) -> None:
        super().__init__()
        self.words = words
        self.places = {word: at for at, word in enumerate(words)} | {TARGET: words.index(NAME)}
        self.given = pretrained(words)
        self.narrowed = nn.Parameter(torch.randn(self.given.shape[1], WORD) * 0.015)
        self.learned = nn.Parameter(torch.randn(len(words), WORD) * 0.1)
        self.forwards, self.backwards = (nn.GRU(WORD, STATE, batch_first=True) for _ in range(2))
        self.own, self.whole = (nn.Linear(2 * STATE, STATE) for _ in range(2))
        self.last = nn.Linear(STATE, 2)
        self.drop = nn.Dropout(0.3)

    def vectors(self, places: Tensor) -> Tensor:
        return self.learned[places] + self.given[places] @ self.narrowed / 2

    def forward(self, mails: Sequence[Mail]) -> Tensor:
        """Each word's two odds. The rows are padded with NOTHING."""
        places = _padded([[self.places[word] for word in mail.words] for mail in mails])
        lengths = torch.tensor([len(mail.words) for mail in mails])[:, None, None]
        steps = torch.arange(places.shape[1])[None, :, None]
        padding = steps >= lengths
        mirrored = torch.where(padding, steps, lengths - 1 - steps)
        distinct, where = places.unique(return_inverse=True)
        vectors = self.drop(self.vectors(distinct)[where])
        backwards = self.backwards(vectors.take_along_dim(mirrored, 1))[0]
        states = torch.cat([self.forwards(vectors)[0], backwards.take_along_dim(mirrored, 1)], 2)
        whole = states.masked_fill(padding, -1).amax(1, keepdim=True)
        hidden = torch.relu(self.own(self.drop(states)) + self.whole(self.drop(whole)))
        return self.last(hidden).masked_fill(padding, NOTHING)

    def loss(self, mails: Sequence[Mail]) -> Tensor:
        """A label belongs to a whole mail, so it is the likeliest word that has to agree."""
        cast, meant = self(mails).unbind(2)
        targets, others = (
            _padded([[word == kind for word in mail.words] for mail in mails])
            for kind in (TARGET, NAME)
        )
        missed = softplus(-cast.masked_fill(~targets, NOTHING).amax(1)) * targets.any(1)
        wrong = WRONG_NAME * (softplus(cast) * others).sum(1)
        labels = torch.tensor([float(mail.meant) for mail in mails])
        return (missed + wrong).mean() + binary_cross_entropy_with_logits(meant.amax(1), labels)

    def saved(self) -> dict[str, object]:
        vectors = _stored(self.vectors(torch.arange(len(self.words))))
        saved: dict[str, object] = {"words": dict(zip(self.words, vectors, strict=True))}
        for name in ("forwards", "backwards"):
            gru = getattr(self, name)
            saved[name] = {
                "word": _layer(gru.weight_ih_l0, gru.bias_ih_l0),
                "state": _layer(gru.weight_hh_l0, gru.bias_hh_l0),
            }
        for name in ("own", "whole", "last"):
            saved[name] = _layer(*getattr(self, name).parameters())
        return saved


def _padded(rows: Sequence[Sequence[int]]) -> Tensor:
    return nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True)


def _layer(matrix: Tensor, bias: Tensor) -> list[list[int]]:
    return _stored(torch.cat([matrix, bias[:, None]], 1))


def _stored(matrix: Tensor) -> list[list[int]]:
    return (matrix * SCALE).round().int().tolist()


def _batches(mails: list[Mail]) -> list[list[Mail]]:
    """Each of mails of about one length, which spares padding."""
    mails.sort(key=lambda mail: len(mail.words) + 4 * random.random())
    batches = [mails[at : at + BATCH] for at in range(0, len(mails), BATCH)]
    return random.sample(batches, len(batches))


def fitted(samples: Samples, seed: int) -> dict[str, object]:
    random.seed(seed)
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    model = Model(samples.words)
    optimiser = torch.optim.AdamW(model.parameters(), RATE, weight_decay=0.2, fused=True)
    steps = ROUNDS * len(_batches(samples.varied()))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, steps, pct_start=0.15)
    for _ in range(ROUNDS):
        for batch in _batches(samples.varied()):
            optimiser.zero_grad()
            model.loss(batch).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            schedule.step()
    _check(model.eval(), samples.varied()[0])
    return model.saved()


def _check(model: Model, mail: Mail) -> None:
    """The product's own arithmetic must give what PyTorch does, but for the rounding."""
    ours = Network(model.saved()).odds([NAME if word == TARGET else word for word in mail.words])
    torch.testing.assert_close(torch.tensor(ours), model([mail])[0].detach(), atol=0.2, rtol=0)


def main() -> None:
    samples = Samples(all_rows())
    with Pool(NETWORKS) as pool:
        networks = pool.map(partial(fitted, samples), range(NETWORKS))
    WEIGHTS.write_text("".join(json.dumps(each, separators=(",", ":")) + "\n" for each in networks))


if __name__ == "__main__":
    main()
