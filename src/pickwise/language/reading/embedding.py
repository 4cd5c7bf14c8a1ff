"""The sentence-embedding model that `dialog.model` names: finding its files, and running it on this machine."""

import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pickwise.errors import AuthorError, needing_extra
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.text import printable, quoted

Vectors = NDArray[np.float32]

_TOKENIZER = "tokenizer.json"
_NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")  # the first is used
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_MAX_CHARACTERS = 300
_MAX_TOKENS = 128  # the cost grows with the length, and every model takes this many
_MEND = (
    f"Name a model with {_TOKENIZER} and onnx/model.onnx, such as Xenova/all-MiniLM-L6-v2, or a folder that holds "
    "these files, or remove dialog.model."
)


class ModelError(AuthorError):
    """The model cannot be found, fetched or run."""


class Encoder:
    """Turns sentences into vectors. It is safe to share between threads."""

    def __init__(self, tokenizer_file: Path, network_file: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer  # new in tokenizers 1.0
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a server's workers need the other cores
        options.log_severity_level = 4  # errors are raised, and need not be printed as well
        self._session = onnxruntime.InferenceSession(str(network_file), options, providers=["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]

    def encode(self, text: str) -> Vectors:
        """Return the mean of the vectors of the text's tokens, at length 1."""
        encoding = self._tokenizer.encode(printable(text[:_MAX_CHARACTERS]))
        unpadded = np.array(encoding.ids, np.int64)[np.array(encoding.attention_mask, bool)]
        ids = unpadded[None, :_MAX_TOKENS]
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output = self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0]
        return normalized(np.atleast_2d(output).mean(axis=0))  # some models return the mean themselves


def normalized(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)


def load_encoder(kb: KnowledgeBase, name: str) -> Encoder:
    """Load the model in a folder beside the knowledge base or else, by its name, from the Hugging Face Hub."""
    with needing_extra(f"{kb.path}: dialog.model", "semantic"):
        import huggingface_hub  # noqa: F401
        import onnxruntime  # noqa: F401
        import tokenizers  # noqa: F401
    try:
        encoder = _encoder(*_files(name, kb.path.parent / name))
        encoder.encode(kb.title)  # a network that was made for another task fails only when it runs
    except Exception as error:  # onnxruntime, tokenizers and the hub's client share no narrower class
        reason = printable(str(error).strip().partition("\n")[0][:300]).rstrip(".")
        raise ModelError(f"{kb.path}: dialog.model {quoted(name)} cannot be used. {reason}. {_MEND}") from error
    return encoder


@lru_cache(maxsize=2)  # reloads and translations of an advisor share one model
def _encoder(tokenizer_file: Path, network_file: Path) -> Encoder:
    return Encoder(tokenizer_file, network_file)


def _files(name: str, folder: Path) -> tuple[Path, Path]:
    if folder.is_dir():
        files = _first_files(lambda file: (folder / file).resolve() if (folder / file).is_file() else None)
    elif _HUB_NAME.fullmatch(name):
        # The cache comes first, so that a model that was fetched once needs no network.
        files = _first_files(lambda file: _cached(name, file)) or _first_files(lambda file: _fetched(name, file))
    else:
        raise FileNotFoundError(f"There is no folder {folder}")
    if files is None:
        raise FileNotFoundError("A file is missing")
    return files


def _first_files(find: Callable[[str], Path | None]) -> tuple[Path, Path] | None:
    """Return the tokenizer's file and the first of the networks' files, if both are found."""
    tokenizer = find(_TOKENIZER)
    network = tokenizer and next(filter(None, map(find, _NETWORKS)), None)
    return (tokenizer, network) if tokenizer and network else None


def _cached(name: str, file: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    path = try_to_load_from_cache(name, file)
    return Path(path) if isinstance(path, str) else None


def _fetched(name: str, file: str) -> Path | None:
    from huggingface_hub import errors, hf_hub_download

    try:
        return Path(hf_hub_download(name, file))
    except errors.RepositoryNotFoundError:
        raise FileNotFoundError("There is no such folder, and the hub has no public model of this name") from None
    except errors.LocalEntryNotFoundError as error:
        raise ConnectionError("It is neither a folder nor cached, and the hub is out of reach or refuses it") from error
    except errors.EntryNotFoundError:
        return None
