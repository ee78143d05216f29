"""Writes a SmolLM2 model of the Hugging Face hub as a file that llama.cpp serves, for the test against a real model.

python to_gguf.py HuggingFaceTB/SmolLM2-135M-Instruct model.gguf
"""

import json
import sys
from pathlib import Path

import gguf
import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file


def unsplit_rotations(weights: torch.Tensor, heads: int) -> torch.Tensor:
    """The hub keeps the two halves of each rotated pair apart, and llama.cpp keeps them side by side."""
    return (
        weights.reshape(heads, 2, -1, weights.shape[1])
        .transpose(1, 2)
        .reshape(weights.shape)
    )


def convert(folder: Path, out: str) -> None:
    config = json.loads((folder / "config.json").read_text())
    heads = {
        "q_proj": config["num_attention_heads"],
        "k_proj": config["num_key_value_heads"],
    }
    writer = gguf.GGUFWriter(out, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    vocabulary = json.loads((folder / "vocab.json").read_text())
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {
        token["content"]
        for token in json.loads((folder / "tokenizer.json").read_text())["added_tokens"]
    }
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [
            gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL
            for token in tokens
        ]
    )
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in load_file(folder / "model.safetensors").items():
        layer = name.split(".")[-2]
        if layer in heads:
            weights = unsplit_rotations(weights, heads[layer])
        values, kind = weights.float().numpy(), gguf.GGMLQuantizationType.F32
        if values.ndim == 2:
            kind = gguf.GGMLQuantizationType.Q8_0
            values = gguf.quantize(values, kind)
        writer.add_tensor(
            names.get_name(name, try_suffixes=[".weight"]), values, raw_dtype=kind
        )

    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    wanted = ["*.json", "*.txt", "model.safetensors"]
    convert(Path(snapshot_download(sys.argv[1], allow_patterns=wanted)), sys.argv[2])
