corpus: tiny
