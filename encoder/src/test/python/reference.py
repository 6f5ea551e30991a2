"""Writes tiny encoders of random weights, and the vectors that Transformers gives with them.

SavedEncoderTest compares Graft's. Run this by hand, with torch and transformers installed.
"""

import json
from pathlib import Path

import tokenizers
import torch
import transformers

FOLDER = Path(__file__).parents[1] / "resources/dev/graft/onnx"
WORDS = ["the", "court", "denied", "a", "motion", "the", "clerk", "filed"]
MODELS = {
    "bert": (torch.float32, {"hidden_act": "gelu_new"}),
    "roberta": (torch.float16, {"type_vocab_size": 1}),
    "xlm-roberta": (torch.bfloat16, {"layer_norm_eps": 0.1}),
}

pieces = ["<s>", "<pad>", "</s>", "<unk>", *sorted(set(WORDS))]
vocabulary = {piece: number for number, piece in enumerate(pieces)}
tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel(vocabulary, "<unk>"))
tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
tokenizer.post_processor = tokenizers.processors.TemplateProcessing(
    "<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
)

for family, (precision, settings) in MODELS.items():
    torch.manual_seed(1)
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=len(pieces),
        hidden_size=16,
        intermediate_size=24,
        num_attention_heads=2,
        num_hidden_layers=3,
        max_position_embeddings=130,
        **settings,
    )
    model = transformers.AutoModelForMaskedLM.from_config(config).eval()
    for weights in model.parameters():
        weights.data += 0.3 * torch.randn_like(weights)
    model.to(precision).save_pretrained(FOLDER / family)
    tokenizer.save(str(FOLDER / family / "tokenizer.json"), pretty=False)
    ids = torch.tensor([tokenizer.encode(" ".join(WORDS)).ids])
    layers = model.float()(ids, output_hidden_states=True).hidden_states
    halves = {
        "vectors": [layers[1], layers[2]],
        "means": [(layers[1] + layers[2]) / 2, (layers[2] + layers[3]) / 2],
    }
    for name, parts in halves.items():
        vectors = torch.cat(parts, -1)[0, 1:-1].tolist()
        rounded = [[round(value, 3) for value in vector] for vector in vectors]
        (FOLDER / family / f"{name}.json").write_text(json.dumps(rounded) + "\n")
