from mypy_extensions import i64, mypyc_attr

__all__ = ["i64", "mypyc_attr"]
