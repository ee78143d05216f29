"""The peers that judge package encoder: tokenizers, sentence-transformers and ONNX Runtime.

Each line of standard input is a request in JSON, and gets one line as its answer.
"""

import functools
import json
import sys
import time
from pathlib import Path
from typing import Any, TypedDict

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

ONNX_MODEL = "Xenova/all-MiniLM-L6-v2"


class Tokens(TypedDict):
    """A text's ids, their spans in characters, and whether it has more."""

    ids: list[int]
    spans: list[tuple[int, int]]
    cut: bool


@functools.cache
def sentence_model(model: str) -> Any:
    """Load a model by its name or folder."""
    # PyTorch takes seconds to import, and the benchmark does without it.
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(model, device="cpu")


def tokenizer_of(model: str) -> Tokenizer:
    """Load a model's tokenizer.json, with no padding and no limit."""
    if Path(model).is_dir():
        path = str(Path(model, "tokenizer.json"))
    else:
        path = hf_hub_download(model, "tokenizer.json")
    tokenizer = Tokenizer.from_file(path)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def tokens(model: str, texts: list[str]) -> list[Tokens]:
    """Tokenize, and cut at the length at which sentence-transformers does."""
    tokenizer = tokenizer_of(model)
    lengths = [len(whole) for whole in tokenizer.encode_batch(texts)]
    tokenizer.enable_truncation(sentence_model(model).max_seq_length)
    return [
        Tokens(ids=read.ids, spans=read.offsets, cut=len(read) < length)
        for read, length in zip(tokenizer.encode_batch(texts), lengths, strict=True)
    ]


def vectors(model: str, texts: list[str]) -> list[list[float]]:
    """Return each text's vector."""
    return [vector.tolist() for vector in sentence_model(model).encode(texts)]


def token_vectors(model: str, texts: list[str]) -> list[list[list[float]]]:
    """Return the vectors of each text's tokens."""
    found = sentence_model(model).encode(texts, output_value="token_embeddings")
    return [rows.tolist() for rows in found]


@functools.cache
def onnx_session(file: str) -> Any:
    """Open an exported model on one thread, with every optimisation."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(
        hf_hub_download(ONNX_MODEL, file), options, providers=["CPUExecutionProvider"]
    )


def padded(batch: list[list[int]]) -> dict[str, Any]:
    """Return the model's inputs for texts of any lengths."""
    ids: NDArray[np.int64] = np.zeros((len(batch), max(map(len, batch))), np.int64)
    mask = np.zeros_like(ids)
    for row, text in enumerate(batch):
        ids[row, : len(text)] = text
        mask[row, : len(text)] = 1
    types = np.zeros_like(ids)
    return {"input_ids": ids, "attention_mask": mask, "token_type_ids": types}


def onnx_seconds(file: str, batches: list[list[list[int]]]) -> float:
    """Time the network alone, with no tokenizing, padding or pooling."""
    session, inputs = onnx_session(file), [padded(batch) for batch in batches]
    start = time.perf_counter()
    for batch in inputs:
        session.run(None, batch)
    return time.perf_counter() - start


def onnx_vectors(file: str, ids: list[list[int]]) -> list[list[float]]:
    """Return the mean of each text's tokens."""
    rows = [onnx_session(file).run(None, padded([text]))[0][0] for text in ids]
    return [text.mean(axis=0).tolist() for text in rows]


def main() -> None:
    """Answer requests of the form {"call": name, "on": model, "with": input}."""
    calls = (tokens, vectors, token_vectors, onnx_seconds, onnx_vectors)
    by_name: dict[str, Any] = {call.__name__: call for call in calls}
    answers, sys.stdout = sys.stdout, sys.stderr  # the libraries may print
    for line in sys.stdin.buffer:
        request = json.loads(line)
        answer = by_name[request["call"]](request["on"], request["with"])
        print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    main()
