"""The salience paper (Chen, Tandon and de Melo)."""
