"""The pictures that chat apps show for a link."""

from icehouse.pages.previews.pictures import PAPER, SIZE, site_preview, table_preview

__all__ = ["PAPER", "SIZE", "site_preview", "table_preview"]
