# From scores to tables, figures and the page.

stage("table_scores", "report.scores_table:scores")
stage("table_analogy", "papers.gram.analogy_tables:gram_analogy")
stage("table_similarity", "papers.gram.similarity_table:gram_similarity")
stage("table_sentiment", "papers.gram.sentiment_table:gram_sentiment")
stage("table_combined", "papers.gram.analogy_tables:combined_analogy")
stage("table_neighbors", "papers.gram.neighbors_table:gram_neighbors")
stage("table_lists", "papers.salience.lists_table:salience_lists", memory=0)
stage("table_salience", "papers.salience.salience_table:salience_similarity")
stage("table_senses", "papers.gram.sense_tables:senses")
stage("table_comparison", "report.evaluation_table:compare")

stage("figure_tokenization", "papers.gram.tokenization_figure:gram_tokenization", memory=0)
stage("figure_phrase_pca", "papers.gram.phrase_pca:phrase_pca")
stage("figure_signals", "papers.gram.signals_figure:gram_signals", base_mb=600)
stage("figure_dimensions", "papers.salience.sweep_figures:dimensions")
stage("figure_rates", "papers.salience.sweep_figures:rates")

stage("page", "report.page:write_page", memory=0.3)
