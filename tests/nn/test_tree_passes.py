"""The batched computation, which shares nodes between pairs, against a plain recursive one for each pair."""

from itertools import combinations

import numpy as np
import pytest
import torch
from torch.nn.functional import elu, layer_norm, leaky_relu

from interplay.extraction.candidates import ROLES
from interplay.extraction.config import ModelConfig, TreeConfig
from interplay.extraction.parsing import label_trees, predict_trees
from interplay.extraction.tree_passes import read_trees
from interplay.nn.network import Network

WIDTH = 16


@pytest.fixture
def network():
    torch.manual_seed(0)
    encoder = {"model_type": "bert", "vocab_size": 8, "hidden_size": WIDTH, "num_attention_heads": 2}
    encoder |= {"num_hidden_layers": 1, "intermediate_size": 8}
    trees = TreeConfig(width=12, branches=3, head_width=5, inner_width=7, update_heads=2)
    network = Network(ModelConfig("tiny", encoder, WIDTH, ["dep"], ["", "NP"], trees)).eval()
    with torch.no_grad():
        for parameter in network.parameters():
            parameter.add_(0.2 * torch.randn_like(parameter))
    return network


def plain_cell(cell, members):
    """Eq. 1 to 9 for one group, branch by branch."""
    members = cell.member_norm(torch.stack(members))
    queries, keys, values = cell.query_key_value(members).view(len(members), 3, cell.branches, -1).unbind(1)
    total = members
    for i in range(cell.branches):
        attended = (queries[:, i] @ keys[:, i].T / cell.head_width**0.5).softmax(1) @ values[:, i]
        summed = attended @ cell.project.weight[i] + cell.project.bias[i] + members
        branch = layer_norm(summed, summed.shape[1:], cell.branch_norm.weight, cell.branch_norm.bias) * cell.mu[i]
        inner = (branch @ cell.expand.weight[i] + cell.expand.bias[i]).relu()
        total = total + cell.gamma[i] * (inner @ cell.contract.weight[i] + cell.contract.bias[i])
    return torch.tanh(cell.output(total)).sum(0)


def plain_update(update, word, roots):
    """Eq. 10 to 15 for one word."""
    roots = update.root_norm(torch.stack(roots))
    weights = leaky_relu(update.query(word) + update.key(roots), 0.2).softmax(0)
    values = update.value(roots).view(2, update.heads, -1)
    word = word + elu(torch.cat([weights[:, head] @ values[:, head] for head in range(update.heads)]))
    return update.norm(word + update.feed_forward(word))


def nested_trees(parse):
    """Both trees as nested lists of word indices."""

    def governed(word):
        dependents = [governed(other) for other, head in enumerate(parse.heads) if head == word]
        return [word, *dependents] if dependents else word

    def phrase(start, end):
        members, position = [], start
        while position < end:
            ends = [b for a, b, _ in parse.brackets if a == position and b <= end and (a, b) != (start, end)]
            stop = max(ends, default=position + 1)
            members.append(phrase(position, stop) if stop - position > 1 else position)
            position = stop
        return members

    return governed(parse.heads.index(-1)), phrase(0, len(parse.heads))


def state(cell, tree, words):
    return words[tree] if isinstance(tree, int) else plain_cell(cell, [state(cell, member, words) for member in tree])


def words_of(tree):
    return {tree} if isinstance(tree, int) else set().union(*map(words_of, tree))


def junction(tree, pair):
    return next((junction(member, pair) for member in tree if words_of(member) >= set(pair)), tree)


def plain_pair(network, states, parse, pair, traits):
    cells, trees = (network.dependency, network.constituency), nested_trees(parse)
    words = list(network.leaves(states))
    roots = [state(cell, tree, words) for cell, tree in zip(cells, trees, strict=True)]
    words = [plain_update(network.update, word, roots) for word in words]
    words[pair[0]] = words[pair[0]] + network.mark.first.weight[traits[0]]
    words[pair[1]] = words[pair[1]] + network.mark.second.weight[traits[1]]
    return [
        state(cell, part, words)
        for cell, tree in zip(cells, trees, strict=True)
        for part in (tree, junction(tree, pair))
    ]


@pytest.mark.parametrize("fixed_widths", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_shared_batches_equal_recursion_in_value_and_gradient(network, seed, fixed_widths):
    rng = np.random.default_rng(seed)
    lengths = np.array([2, *rng.integers(3, 20, 3)])
    starts = np.cumsum(lengths) - lengths
    states = torch.tensor(rng.normal(size=(lengths.sum(), WIDTH)), dtype=torch.float32, requires_grad=True)
    pairs = [
        (sentence, pair)
        for sentence, length in enumerate(lengths)
        for pair in combinations(sorted(rng.permutation(length)[:3].tolist()), 2)
    ]
    traits = rng.integers(0, ROLES, (len(pairs), 3))

    forests = predict_trees(network.predict, states.detach().numpy(), lengths).forests()
    words = np.array([starts[sentence] + pair for sentence, pair in pairs])
    batched = torch.stack(
        read_trees(network.run, states, lengths, forests, words, traits, fixed_widths=fixed_widths), 1
    )

    parses = label_trees(network.predict, states.detach().numpy(), lengths, network.config)
    sentences = states.split(lengths.tolist())
    plain = torch.stack(
        [
            torch.stack(plain_pair(network, sentences[sentence], parses[sentence], pair, own))
            for (sentence, pair), own in zip(pairs, traits, strict=True)
        ]
    )
    torch.testing.assert_close(batched, plain, atol=1e-4, rtol=1e-4)
    gradients = [torch.autograd.grad(result.sin().sum(), states)[0] for result in (batched, plain)]
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-3)
    assert not torch.allclose(batched[1], batched[2]), "two pairs of one sentence must differ"
