"""The Tk windows."""
