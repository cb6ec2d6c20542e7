# Written by rbridge/tools/generate.py from the Python package. Do not edit.

oldest_python <- "3.11"

python_requirements <- c(
  "charset-normalizer>=3.4", "jinja2>=3.1.6", "lazy-loader>=0.4", "matplotlib>=3.10",
  "numba>=0.63", "numpy>=2.2", "pandas>=3.0", "pyarrow>=21", "pyreadstat>=1.3.4",
  "python-calamine>=0.5", "scikit-learn>=1.8", "scipy>=1.15", "threadpoolctl>=3.5", "tqdm>=4.67",
  "tzdata>=2025.1", "xlsxwriter>=3.2"
)
