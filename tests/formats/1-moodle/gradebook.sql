BEGIN TRANSACTION;
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL);
INSERT INTO "alembic_version" VALUES('e43177bfe90b');
CREATE TABLE assignment (id VARCHAR(32) NOT NULL, name VARCHAR(128) NOT NULL, duedate
    DATETIME, course_id VARCHAR(128) NOT NULL, PRIMARY KEY (id), UNIQUE (name), FOREIGN
    KEY(course_id) REFERENCES course (id));
INSERT INTO "assignment" VALUES('7ee1e64ab13b474282a644a53857f9f7','00_start',NULL,'default_course');
INSERT INTO "assignment" VALUES('278d6d25c2d94435887a83257107b1f1','01_mse',NULL,'default_course');
CREATE TABLE base_cell (id VARCHAR(32) NOT NULL, name VARCHAR(128) NOT NULL,
    notebook_id VARCHAR(32) NOT NULL, type VARCHAR(50), PRIMARY KEY (id), UNIQUE (name, notebook_id,
    type), FOREIGN KEY(notebook_id) REFERENCES notebook (id));
INSERT INTO "base_cell" VALUES('61d0ea89159773c137d62a4560e689b4','to_kilograms_test','2c011300bf00d060296cc2a9291592cd','GradeCell');
INSERT INTO "base_cell" VALUES('7dce4cc0ece9850fb1564521790e86ca','mass_gain_test','2c011300bf00d060296cc2a9291592cd','GradeCell');
INSERT INTO "base_cell" VALUES('b707044f15e150bf1a2269f69fd13f5e','to_kilograms','2c011300bf00d060296cc2a9291592cd','SolutionCell');
INSERT INTO "base_cell" VALUES('23ecd184e05cf38e888f32c88c93cfc0','mass_gain','2c011300bf00d060296cc2a9291592cd','SolutionCell');
INSERT INTO "base_cell" VALUES('5ff36bae390555723b0c253baefcdf8d','add_bias_test','4927cd9a174bc3ce9dcb33718ed45583','GradeCell');
INSERT INTO "base_cell" VALUES('3322f5cbe3b6cafea1748a5ca31553ca','predict_test','4927cd9a174bc3ce9dcb33718ed45583','GradeCell');
INSERT INTO "base_cell" VALUES('e1ea68b1601602c2bbe0c640dc0e7e36','residuals_test','4927cd9a174bc3ce9dcb33718ed45583','GradeCell');
INSERT INTO "base_cell" VALUES('f1b6ea69f6d6129ea48f7fae2bb1aa81','mse_test','4927cd9a174bc3ce9dcb33718ed45583','GradeCell');
INSERT INTO "base_cell" VALUES('065032542587e734e156ac3ad0cf6149','loss_of_slope_test','4927cd9a174bc3ce9dcb33718ed45583','GradeCell');
INSERT INTO "base_cell" VALUES('ef88afe81d8eb392e167a26297498f82','loss_test','4927cd9a174bc3ce9dcb33718ed45583','GradeCell');
INSERT INTO "base_cell" VALUES('e604d5b8c8e3b3fcb319379e093ffa56','baseline_loss_test','4927cd9a174bc3ce9dcb33718ed45583','GradeCell');
INSERT INTO "base_cell" VALUES('d4b945565c4c4ec623334c28ce8474e3','why_squares','4927cd9a174bc3ce9dcb33718ed45583','GradeCell');
INSERT INTO "base_cell" VALUES('ee08cb31278e314d7c03609a76a5dd72','add_bias','4927cd9a174bc3ce9dcb33718ed45583','SolutionCell');
INSERT INTO "base_cell" VALUES('1b59cc51b03c724a601371312a6684f8','predict','4927cd9a174bc3ce9dcb33718ed45583','SolutionCell');
INSERT INTO "base_cell" VALUES('5efbccb71209f1e1cb5ed525cfa60737','residuals','4927cd9a174bc3ce9dcb33718ed45583','SolutionCell');
INSERT INTO "base_cell" VALUES('13da0dac4c19cfb19aa404b9953b4b44','mse','4927cd9a174bc3ce9dcb33718ed45583','SolutionCell');
INSERT INTO "base_cell" VALUES('2cb09f2ac13e85bd931b5be680497807','loss_of_slope','4927cd9a174bc3ce9dcb33718ed45583','SolutionCell');
INSERT INTO "base_cell" VALUES('3a796ed2a51935a6b6e12721f891f74e','loss','4927cd9a174bc3ce9dcb33718ed45583','SolutionCell');
INSERT INTO "base_cell" VALUES('9ec52ebccc52aaabe038c4b548ebba4b','baseline_loss','4927cd9a174bc3ce9dcb33718ed45583','SolutionCell');
INSERT INTO "base_cell" VALUES('e34d93ff2b8dff0ed3cf885e3fe701f4','why_squares','4927cd9a174bc3ce9dcb33718ed45583','SolutionCell');
CREATE TABLE comment (id VARCHAR(32) NOT NULL, notebook_id VARCHAR(32), cell_id
    VARCHAR(32), auto_comment TEXT, manual_comment TEXT, PRIMARY KEY (id), UNIQUE (cell_id,
    notebook_id), FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), FOREIGN KEY(cell_id)
    REFERENCES base_cell (id));
INSERT INTO "comment" VALUES('4fa1b5f6129c27b4f86b128e93802c08','6171f31ed016d5f8fc1155156fcc4fe6','b707044f15e150bf1a2269f69fd13f5e',NULL,NULL);
INSERT INTO "comment" VALUES('b853c6fee3445f4d0cf766f4301ff6af','6171f31ed016d5f8fc1155156fcc4fe6','23ecd184e05cf38e888f32c88c93cfc0',NULL,NULL);
INSERT INTO "comment" VALUES('7edfa8352ac5a7425b56345ddd9cc506','9351651989761cf2cddae3dd403e9784','b707044f15e150bf1a2269f69fd13f5e',NULL,NULL);
INSERT INTO "comment" VALUES('839173d11e0ba74d00ef4f3ea2b045c9','9351651989761cf2cddae3dd403e9784','23ecd184e05cf38e888f32c88c93cfc0',NULL,NULL);
INSERT INTO "comment" VALUES('f8f174cecc115a22a73a5983333d6b7a','ec6258659a96a540be967aaa88380e80','b707044f15e150bf1a2269f69fd13f5e',NULL,NULL);
INSERT INTO "comment" VALUES('8531eeb65012285abe876b8f5e6dae26','ec6258659a96a540be967aaa88380e80','23ecd184e05cf38e888f32c88c93cfc0',NULL,NULL);
INSERT INTO "comment" VALUES('14a660414ebec9fcc9e60b560ec58b2a','30a404b14987963a2a312280e9632c43','ee08cb31278e314d7c03609a76a5dd72',NULL,NULL);
INSERT INTO "comment" VALUES('5d563c0eb1dd8c3b0b501db1f61d20f8','30a404b14987963a2a312280e9632c43','1b59cc51b03c724a601371312a6684f8',NULL,NULL);
INSERT INTO "comment" VALUES('6adebbdb13ff9a6a3e69eeb841153b68','30a404b14987963a2a312280e9632c43','5efbccb71209f1e1cb5ed525cfa60737',NULL,NULL);
INSERT INTO "comment" VALUES('8e5177fa5c9bf0c711be0e40ed4c96e7','30a404b14987963a2a312280e9632c43','13da0dac4c19cfb19aa404b9953b4b44',NULL,NULL);
INSERT INTO "comment" VALUES('f55a7c4068144ee4f2dc92ca1acbed2c','30a404b14987963a2a312280e9632c43','2cb09f2ac13e85bd931b5be680497807',NULL,NULL);
INSERT INTO "comment" VALUES('aa5de77f9fa08dbb4a058020da8d3c2e','30a404b14987963a2a312280e9632c43','3a796ed2a51935a6b6e12721f891f74e',NULL,NULL);
INSERT INTO "comment" VALUES('f2ad51ce443785acf518ca049fd6f5ed','30a404b14987963a2a312280e9632c43','9ec52ebccc52aaabe038c4b548ebba4b',NULL,NULL);
INSERT INTO "comment" VALUES('b7659e63b88305276ec822f48511549e','30a404b14987963a2a312280e9632c43','e34d93ff2b8dff0ed3cf885e3fe701f4',NULL,'Say why.');
INSERT INTO "comment" VALUES('1e18adc240ec576df94c94895001f302','c78b9bfca2c94dd7d5ea0ebfb8574337','ee08cb31278e314d7c03609a76a5dd72',NULL,NULL);
INSERT INTO "comment" VALUES('f3f2f9736ee530f9ca6330c957acbd29','c78b9bfca2c94dd7d5ea0ebfb8574337','1b59cc51b03c724a601371312a6684f8',NULL,NULL);
INSERT INTO "comment" VALUES('e0aa7761f2f5c6c4c45905f0e9c4be31','c78b9bfca2c94dd7d5ea0ebfb8574337','5efbccb71209f1e1cb5ed525cfa60737',NULL,NULL);
INSERT INTO "comment" VALUES('ac4afa4906400626138fb70d65c5d8e5','c78b9bfca2c94dd7d5ea0ebfb8574337','13da0dac4c19cfb19aa404b9953b4b44',NULL,NULL);
INSERT INTO "comment" VALUES('2c86bcb195710d0cbe9ad0e6097899ea','c78b9bfca2c94dd7d5ea0ebfb8574337','2cb09f2ac13e85bd931b5be680497807',NULL,NULL);
INSERT INTO "comment" VALUES('b2e65ff29959d2d1bebf919a1d7acdca','c78b9bfca2c94dd7d5ea0ebfb8574337','3a796ed2a51935a6b6e12721f891f74e',NULL,NULL);
INSERT INTO "comment" VALUES('e79a4c1cebeec41cc68e3f5ad087f545','c78b9bfca2c94dd7d5ea0ebfb8574337','9ec52ebccc52aaabe038c4b548ebba4b',NULL,NULL);
INSERT INTO "comment" VALUES('3e6d0d62fe97dda5baaf006fcbea0f81','c78b9bfca2c94dd7d5ea0ebfb8574337','e34d93ff2b8dff0ed3cf885e3fe701f4',NULL,NULL);
INSERT INTO "comment" VALUES('159edb557e8b50cd92fb47b9b9b51a75','e8df767dd7a269f1a2d02b520add9621','ee08cb31278e314d7c03609a76a5dd72',NULL,NULL);
INSERT INTO "comment" VALUES('5343634a6335f8db61cc6f3343b11dff','e8df767dd7a269f1a2d02b520add9621','1b59cc51b03c724a601371312a6684f8',NULL,NULL);
INSERT INTO "comment" VALUES('dcb95506b64e02c95e327e3caa19404c','e8df767dd7a269f1a2d02b520add9621','5efbccb71209f1e1cb5ed525cfa60737',NULL,NULL);
INSERT INTO "comment" VALUES('aefb41abe4646f841a50e49d3f9fd821','e8df767dd7a269f1a2d02b520add9621','13da0dac4c19cfb19aa404b9953b4b44',NULL,NULL);
INSERT INTO "comment" VALUES('5f8720f418c12ea2ff42ebaf38b60a40','e8df767dd7a269f1a2d02b520add9621','2cb09f2ac13e85bd931b5be680497807',NULL,NULL);
INSERT INTO "comment" VALUES('5ae75134eed9487c904c7ce1ff621aaf','e8df767dd7a269f1a2d02b520add9621','3a796ed2a51935a6b6e12721f891f74e',NULL,NULL);
INSERT INTO "comment" VALUES('ab3dcf2a97db329b1fbafb183993d139','e8df767dd7a269f1a2d02b520add9621','9ec52ebccc52aaabe038c4b548ebba4b',NULL,NULL);
INSERT INTO "comment" VALUES('0914031e9b48e20db5ac780be2f1c550','e8df767dd7a269f1a2d02b520add9621','e34d93ff2b8dff0ed3cf885e3fe701f4',NULL,NULL);
CREATE TABLE course (id VARCHAR(128) NOT NULL, PRIMARY KEY (id), UNIQUE (id));
INSERT INTO "course" VALUES('default_course');
CREATE TABLE grade (id VARCHAR(32) NOT NULL, notebook_id VARCHAR(32), cell_id
    VARCHAR(32), auto_score FLOAT, manual_score FLOAT, extra_credit FLOAT, needs_manual_grade
    BOOLEAN NOT NULL, PRIMARY KEY (id), UNIQUE (cell_id, notebook_id), FOREIGN KEY(notebook_id)
    REFERENCES submitted_notebook (id), FOREIGN KEY(cell_id) REFERENCES base_cell (id));
INSERT INTO "grade" VALUES('7c9a39f8d977e38926796e4c0f49f492','6171f31ed016d5f8fc1155156fcc4fe6','61d0ea89159773c137d62a4560e689b4',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('9a123b8ff24135622d069e8e23c9df11','6171f31ed016d5f8fc1155156fcc4fe6','7dce4cc0ece9850fb1564521790e86ca',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('0f6a2e17c04aa028c5d39c8920b7b315','9351651989761cf2cddae3dd403e9784','61d0ea89159773c137d62a4560e689b4',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('74b1f09e048a43285e57639df1d860bd','9351651989761cf2cddae3dd403e9784','7dce4cc0ece9850fb1564521790e86ca',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('9bf2cf67871df7e289d209dde855c45a','ec6258659a96a540be967aaa88380e80','61d0ea89159773c137d62a4560e689b4',NULL,1.0,0.5,1);
INSERT INTO "grade" VALUES('ac64719f20d8993721a1df3ff64614f5','ec6258659a96a540be967aaa88380e80','7dce4cc0ece9850fb1564521790e86ca',NULL,1.0,0.5,1);
INSERT INTO "grade" VALUES('2cd57d833d2cd8c06983cf4d21ad8764','30a404b14987963a2a312280e9632c43','5ff36bae390555723b0c253baefcdf8d',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('f2fc3d3fae4fe9735ab4e946a4eaf828','30a404b14987963a2a312280e9632c43','3322f5cbe3b6cafea1748a5ca31553ca',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('db1fe102aa5f18ffca244b4a249959c4','30a404b14987963a2a312280e9632c43','e1ea68b1601602c2bbe0c640dc0e7e36',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('d65555cf94654deea0da0bf0c30e0fe0','30a404b14987963a2a312280e9632c43','f1b6ea69f6d6129ea48f7fae2bb1aa81',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('5ebc624d5a1ad1a3d5ea2be957c3cc05','30a404b14987963a2a312280e9632c43','065032542587e734e156ac3ad0cf6149',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('22678fb311098f64b383b4315f2d7fe0','30a404b14987963a2a312280e9632c43','ef88afe81d8eb392e167a26297498f82',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('891b0684814ee515212a04fa47dc179a','30a404b14987963a2a312280e9632c43','e604d5b8c8e3b3fcb319379e093ffa56',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('a22397fe8ac18eecaf7849b6d9af4d0b','30a404b14987963a2a312280e9632c43','d4b945565c4c4ec623334c28ce8474e3',NULL,2.5,NULL,0);
INSERT INTO "grade" VALUES('8884940d18b4b7e36391e72b965d8047','c78b9bfca2c94dd7d5ea0ebfb8574337','5ff36bae390555723b0c253baefcdf8d',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('2dae2b0cd24aaf6efbf2d1d11ebc9c7c','c78b9bfca2c94dd7d5ea0ebfb8574337','3322f5cbe3b6cafea1748a5ca31553ca',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('16a68d14403cd20bc4861caa1413ea62','c78b9bfca2c94dd7d5ea0ebfb8574337','e1ea68b1601602c2bbe0c640dc0e7e36',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('6059670cd03a4ffa3fa9e8cd2a7000f1','c78b9bfca2c94dd7d5ea0ebfb8574337','f1b6ea69f6d6129ea48f7fae2bb1aa81',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('02e7b6dd70d81c6edee3e99748517b3e','c78b9bfca2c94dd7d5ea0ebfb8574337','065032542587e734e156ac3ad0cf6149',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('3d48f2328d36d17a0c79de8068638926','c78b9bfca2c94dd7d5ea0ebfb8574337','ef88afe81d8eb392e167a26297498f82',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('3f06145e881944f84a715b6d98a175ff','c78b9bfca2c94dd7d5ea0ebfb8574337','e604d5b8c8e3b3fcb319379e093ffa56',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('9c09866858f9831222cd55a0aa31c3b8','c78b9bfca2c94dd7d5ea0ebfb8574337','d4b945565c4c4ec623334c28ce8474e3',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('2c883e674c730b99661f9c3b7398ea9f','e8df767dd7a269f1a2d02b520add9621','5ff36bae390555723b0c253baefcdf8d',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('ff1c907f0f5e20d3b0c04da65627c285','e8df767dd7a269f1a2d02b520add9621','3322f5cbe3b6cafea1748a5ca31553ca',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('be9009f0f0c320dc65398eadaf1a95ce','e8df767dd7a269f1a2d02b520add9621','e1ea68b1601602c2bbe0c640dc0e7e36',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('d03b5703b32a0c442824d55160ed8ffe','e8df767dd7a269f1a2d02b520add9621','f1b6ea69f6d6129ea48f7fae2bb1aa81',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('db89cdc19974a6e75e129e4a27336f83','e8df767dd7a269f1a2d02b520add9621','065032542587e734e156ac3ad0cf6149',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('f75ef4cece4f0a7703ca94f2a99ad2f9','e8df767dd7a269f1a2d02b520add9621','ef88afe81d8eb392e167a26297498f82',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('5feb1bb5d0553737044856ad496c7c4d','e8df767dd7a269f1a2d02b520add9621','e604d5b8c8e3b3fcb319379e093ffa56',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('95cf9c27d0b886196e9dc92e412280a2','e8df767dd7a269f1a2d02b520add9621','d4b945565c4c4ec623334c28ce8474e3',NULL,NULL,NULL,1);
CREATE TABLE grade_cells (id VARCHAR(32) NOT NULL, max_score FLOAT NOT NULL, cell_type
    VARCHAR(8) NOT NULL, PRIMARY KEY (id), FOREIGN KEY(id) REFERENCES base_cell (id));
INSERT INTO "grade_cells" VALUES('61d0ea89159773c137d62a4560e689b4',1.0,'code');
INSERT INTO "grade_cells" VALUES('7dce4cc0ece9850fb1564521790e86ca',1.0,'code');
INSERT INTO "grade_cells" VALUES('5ff36bae390555723b0c253baefcdf8d',1.0,'code');
INSERT INTO "grade_cells" VALUES('3322f5cbe3b6cafea1748a5ca31553ca',1.0,'code');
INSERT INTO "grade_cells" VALUES('e1ea68b1601602c2bbe0c640dc0e7e36',1.0,'code');
INSERT INTO "grade_cells" VALUES('f1b6ea69f6d6129ea48f7fae2bb1aa81',1.0,'code');
INSERT INTO "grade_cells" VALUES('065032542587e734e156ac3ad0cf6149',1.0,'code');
INSERT INTO "grade_cells" VALUES('ef88afe81d8eb392e167a26297498f82',1.0,'code');
INSERT INTO "grade_cells" VALUES('e604d5b8c8e3b3fcb319379e093ffa56',1.0,'code');
INSERT INTO "grade_cells" VALUES('d4b945565c4c4ec623334c28ce8474e3',3.0,'markdown');
CREATE TABLE linreg_extension (
    id INTEGER PRIMARY KEY, who TEXT NOT NULL, lesson TEXT NOT NULL, due TEXT NOT NULL,
    UNIQUE (who, lesson)
);
CREATE TABLE linreg_file (
    id INTEGER PRIMARY KEY,
    student TEXT NOT NULL, sha TEXT NOT NULL, lesson TEXT NOT NULL, filename TEXT NOT NULL,
    time TEXT NOT NULL,  -- on the LMS's clock, or empty
    original TEXT NOT NULL,
    problem TEXT NOT NULL,  -- why it cannot be read
    attempted INTEGER NOT NULL,
    batch INTEGER NOT NULL,  -- the latest source that held it
    own_order INTEGER NOT NULL, latest_order INTEGER NOT NULL,  -- the LMS's, within that source
    late INTEGER NOT NULL, return_as TEXT NOT NULL, lms_assignment TEXT NOT NULL,
    from_lms INTEGER NOT NULL,
    fingerprint TEXT, record TEXT,
    limits TEXT,  -- JSON: the limits it ran into, so that higher ones grade it again
    UNIQUE (student, sha, lesson, filename, time)
);
INSERT INTO "linreg_file" VALUES(1,'Ann Ash_100011','6a202761a42bea1071df91c76ea7ac703afc0d17795ba94065caed8c4034b68b','00_start','0.ipynb','','originals/Ann Ash_100011/6a202761a42bea10_0.ipynb','',2,1,0,0,0,'Ann Ash_100011_assignsubmission_file','',1,'a32213fa975d0348265626ef5a10c428444a3b5c534509b54dcab8c0038fbb62','{"outcomes": {"to_kilograms": ["passed", "def to_kilograms(grams):\n    return grams / 1000", "", "", ""], "mass_gain": ["passed", "def mass_gain(after, before):\n    return after.ravel() - before", "", "", ""]}, "repairs": ["Cells of the lesson that were missing were put back."], "limit": false}',NULL);
INSERT INTO "linreg_file" VALUES(2,'Bob Birch_100012','6a202761a42bea1071df91c76ea7ac703afc0d17795ba94065caed8c4034b68b','00_start','0.ipynb','','originals/Bob Birch_100012/6a202761a42bea10_0.ipynb','',2,1,0,0,0,'Bob Birch_100012_assignsubmission_file','',1,'a32213fa975d0348265626ef5a10c428444a3b5c534509b54dcab8c0038fbb62','{"outcomes": {"to_kilograms": ["passed", "def to_kilograms(grams):\n    return grams / 1000", "", "", ""], "mass_gain": ["passed", "def mass_gain(after, before):\n    return after.ravel() - before", "", "", ""]}, "repairs": ["Cells of the lesson that were missing were put back."], "limit": false}',NULL);
INSERT INTO "linreg_file" VALUES(3,'Cat Cedar_100013','','00_start','0.pdf','','','is not a notebook',0,1,0,0,0,'Cat Cedar_100013_assignsubmission_file','',1,'a32213fa975d0348265626ef5a10c428444a3b5c534509b54dcab8c0038fbb62','{"outcomes": {"to_kilograms": ["unreadable", "", "", "0.pdf is not a notebook.", ""], "mass_gain": ["unreadable", "", "", "0.pdf is not a notebook.", ""]}, "repairs": [], "limit": false}',NULL);
INSERT INTO "linreg_file" VALUES(4,'Ann Ash_200011','b8b819b50849193e10e2a134d4ff40703538ea972c738dcf54d67eff1aa31eb4','01_mse','1.ipynb','','originals/Ann Ash_200011/b8b819b50849193e_1.ipynb','',8,2,0,0,0,'Ann Ash_200011_assignsubmission_file','',1,'495fd40e58193615bbacdd4d203677cb954be2a815e91d96112031a404d193f7','{"outcomes": {"add_bias": ["passed", "def add_bias(X):\n    return np.hstack([np.ones((X.shape[0], 1)), X])", "", "", ""], "predict": ["passed", "def predict(X, w):\n    return np.dot(X, w)", "", "", ""], "residuals": ["passed", "def residuals(y_hat, y):\n    return np.subtract(y_hat, y)", "", "", ""], "mse": ["passed", "def mse(y_hat, y):\n    d = y_hat - y\n    return d @ d / len(y)", "", "", ""], "loss_of_slope": ["passed", "def loss_of_slope(w):\n    return (14 * w**2 - 58 * w + 62) / 6", "", "", ""], "loss": ["passed", "def loss(X, y, w):\n    r = X @ w - y\n    return r.T @ r / (2 * X.shape[0])", "", "", ""], "baseline_loss": ["passed", "def baseline_loss(y):\n    return np.var(y) / 2", "", "", ""], "why_squares": ["needs_review", "The flat line at the mean scores zero, because misses of opposite sign cancel.", "", "", ""]}, "repairs": ["Cells of the lesson that were missing were put back."], "limit": false}',NULL);
INSERT INTO "linreg_file" VALUES(5,'Bob Birch_200012','723c62efcd046ebd109460b231f5c3519b3d9e09d4e47fe6ccd7af8076b77464','01_mse','1.ipynb','','originals/Bob Birch_200012/723c62efcd046ebd_1.ipynb','',8,2,0,0,0,'Bob Birch_200012_assignsubmission_file','',1,'495fd40e58193615bbacdd4d203677cb954be2a815e91d96112031a404d193f7','{"outcomes": {"add_bias": ["passed", "def add_bias(X):\n    return np.hstack([np.ones((X.shape[0], 1)), X])", "", "", ""], "predict": ["passed", "def predict(X, w):\n    return np.dot(X, w)", "", "", ""], "residuals": ["passed", "def residuals(y_hat, y):\n    return np.subtract(y_hat, y)", "", "", ""], "mse": ["failed", "def mse(y_hat, y):\n    d = y_hat - y\n    return np.sum(d**2)", "missing_mean", "`mse(y_hat=[3, 5, 4], y=[1, 6, 8])`\nreturned `21`\nbut should give `7`.", "Your MSE is m times too large: did the 1/m get lost? `np.mean` does not supply it after `@` or `np.sum`, which leave only one number to average."], "loss_of_slope": ["passed", "def loss_of_slope(w):\n    return (14 * w**2 - 58 * w + 62) / 6", "", "", ""], "loss": ["passed", "def loss(X, y, w):\n    r = X @ w - y\n    return r.T @ r / (2 * X.shape[0])", "", "", ""], "baseline_loss": ["passed", "def baseline_loss(y):\n    return np.var(y) / 2", "", "", ""], "why_squares": ["needs_review", "First thoughts.", "", "", ""]}, "repairs": ["Cells of the lesson that were missing were put back."], "limit": false}',NULL);
INSERT INTO "linreg_file" VALUES(6,'Cat Cedar_200013','5037a9a335c67e0c2aa72ab90eb6d0580e5327b339adcef92784cd0b22a730fc','01_mse','1.ipynb','','originals/Cat Cedar_200013/5037a9a335c67e0c_1.ipynb','',8,2,0,0,0,'Cat Cedar_200013_assignsubmission_file','',1,'495fd40e58193615bbacdd4d203677cb954be2a815e91d96112031a404d193f7','{"outcomes": {"add_bias": ["passed", "def add_bias(X):\n    return np.hstack([np.ones((X.shape[0], 1)), X])", "", "", ""], "predict": ["passed", "def predict(X, w):\n    return np.dot(X, w)", "", "", ""], "residuals": ["passed", "def residuals(y_hat, y):\n    return np.subtract(y_hat, y)", "", "", ""], "mse": ["passed", "def mse(y_hat, y):\n    d = y_hat - y\n    return d @ d / len(y)", "", "", ""], "loss_of_slope": ["passed", "def loss_of_slope(w):\n    return (14 * w**2 - 58 * w + 62) / 6", "", "", ""], "loss": ["passed", "def loss(X, y, w):\n    r = X @ w - y\n    return r.T @ r / (2 * X.shape[0])", "", "", ""], "baseline_loss": ["passed", "def baseline_loss(y):\n    return np.var(y) / 2", "", "", ""], "why_squares": ["needs_review", "They cancel.", "", "", ""]}, "repairs": ["Cells of the lesson that were missing were put back."], "limit": false}',NULL);
INSERT INTO "linreg_file" VALUES(7,'Bob Birch_200012','b31042d0e33483fdbdd104a754be10a84dbdbee483385915bf3538d7ae7b0c67','01_mse','1.ipynb','','originals/Bob Birch_200012/b31042d0e33483fd_1.ipynb','',8,3,0,0,0,'Bob Birch_200012_assignsubmission_file','',1,'495fd40e58193615bbacdd4d203677cb954be2a815e91d96112031a404d193f7','{"outcomes": {"add_bias": ["passed", "def add_bias(X):\n    return np.hstack([np.ones((X.shape[0], 1)), X])", "", "", ""], "predict": ["passed", "def predict(X, w):\n    return np.dot(X, w)", "", "", ""], "residuals": ["passed", "def residuals(y_hat, y):\n    return np.subtract(y_hat, y)", "", "", ""], "mse": ["passed", "def mse(y_hat, y):\n    d = y_hat - y\n    return d @ d / len(y)", "", "", ""], "loss_of_slope": ["passed", "def loss_of_slope(w):\n    return (14 * w**2 - 58 * w + 62) / 6", "", "", ""], "loss": ["passed", "def loss(X, y, w):\n    r = X @ w - y\n    return r.T @ r / (2 * X.shape[0])", "", "", ""], "baseline_loss": ["passed", "def baseline_loss(y):\n    return np.var(y) / 2", "", "", ""], "why_squares": ["needs_review", "Second thoughts.", "", "", ""]}, "repairs": ["Cells of the lesson that were missing were put back."], "limit": false}',NULL);
CREATE TABLE linreg_lesson (
    name TEXT PRIMARY KEY,
    assignment TEXT NOT NULL,  -- equal for the lessons of one assignment
    from_lms INTEGER NOT NULL DEFAULT 0,
    penalty_percent REAL,
    title TEXT NOT NULL DEFAULT '',
    tasks TEXT NOT NULL DEFAULT '[]',  -- JSON: [name, graded cell, points, written, section]
    fingerprint TEXT NOT NULL DEFAULT ''  -- of the tests and checks that a record must match
);
INSERT INTO "linreg_lesson" VALUES('00_start','source 1',1,NULL,'Lesson 0: How this course works','[["to_kilograms", "to_kilograms_test", 1.0, false, "2. Answering an exercise"], ["mass_gain", "mass_gain_test", 1.0, false, "3. Shapes"]]','a32213fa975d0348265626ef5a10c428444a3b5c534509b54dcab8c0038fbb62');
INSERT INTO "linreg_lesson" VALUES('01_mse','source 3',1,NULL,'Lesson 1: Measuring error','[["add_bias", "add_bias_test", 1.0, false, "2. From one feature to many"], ["predict", "predict_test", 1.0, false, "3. All predictions at once"], ["residuals", "residuals_test", 1.0, false, "4. Residuals"], ["mse", "mse_test", 1.0, false, "5. The mean squared error"], ["loss_of_slope", "loss_of_slope_test", 1.0, false, "6. The loss is a function of the weights"], ["loss", "loss_test", 1.0, false, "6. The loss is a function of the weights"], ["baseline_loss", "baseline_loss_test", 1.0, false, "7. The best constant is the mean"], ["why_squares", "why_squares", 3.0, true, "8. In your own words"]]','495fd40e58193615bbacdd4d203677cb954be2a815e91d96112031a404d193f7');
CREATE TABLE linreg_note (student TEXT NOT NULL, text TEXT NOT NULL, unreadable INTEGER NOT NULL);
INSERT INTO "linreg_note" VALUES('Ann Ash_200011','0.ipynb is 00_start, which is not in this assignment. Not graded.',0);
CREATE TABLE linreg_seen (stamp TEXT PRIMARY KEY, sha TEXT NOT NULL, lessons TEXT NOT NULL);
INSERT INTO "linreg_seen" VALUES('Ann Ash_100011/648707922 736 Ann Ash_100011_assignsubmission_file/0.ipynb','6a202761a42bea1071df91c76ea7ac703afc0d17795ba94065caed8c4034b68b','{"00_start": 2}');
INSERT INTO "linreg_seen" VALUES('Bob Birch_100012/648707922 736 Bob Birch_100012_assignsubmission_file/0.ipynb','6a202761a42bea1071df91c76ea7ac703afc0d17795ba94065caed8c4034b68b','{"00_start": 2}');
INSERT INTO "linreg_seen" VALUES('Ann Ash_200011/2847181946 2223 Ann Ash_200011_assignsubmission_file/1.ipynb','b8b819b50849193e10e2a134d4ff40703538ea972c738dcf54d67eff1aa31eb4','{"01_mse": 8}');
INSERT INTO "linreg_seen" VALUES('Ann Ash_200011/648707922 736 Ann Ash_200011_assignsubmission_file/0.ipynb','6a202761a42bea1071df91c76ea7ac703afc0d17795ba94065caed8c4034b68b','{"00_start": 2}');
INSERT INTO "linreg_seen" VALUES('Bob Birch_200012/1785691340 2158 Bob Birch_200012_assignsubmission_file/1.ipynb','723c62efcd046ebd109460b231f5c3519b3d9e09d4e47fe6ccd7af8076b77464','{"01_mse": 8}');
INSERT INTO "linreg_seen" VALUES('Cat Cedar_200013/1235932479 2157 Cat Cedar_200013_assignsubmission_file/1.ipynb','5037a9a335c67e0c2aa72ab90eb6d0580e5327b339adcef92784cd0b22a730fc','{"01_mse": 8}');
INSERT INTO "linreg_seen" VALUES('Bob Birch_200012/3027752707 2161 Bob Birch_200012_assignsubmission_file/1.ipynb','b31042d0e33483fdbdd104a754be10a84dbdbee483385915bf3538d7ae7b0c67','{"01_mse": 8}');
CREATE TABLE linreg_shelved (
    student TEXT NOT NULL, lesson TEXT NOT NULL, task TEXT NOT NULL, answer TEXT NOT NULL,
    score REAL, extra_credit REAL, max_score REAL NOT NULL, comment TEXT,
    PRIMARY KEY (student, lesson, task, answer)
);
INSERT INTO "linreg_shelved" VALUES('Bob Birch_200012','01_mse','why_squares','First thoughts.',1.0,NULL,3.0,'Say why.');
CREATE TABLE linreg_state (key TEXT PRIMARY KEY, value NOT NULL);
INSERT INTO "linreg_state" VALUES('format',1);
INSERT INTO "linreg_state" VALUES('seen with','00_start a32213fa975d0348265626ef5a10c428444a3b5c534509b54dcab8c0038fbb62 01_mse 495fd40e58193615bbacdd4d203677cb954be2a815e91d96112031a404d193f7 02_chain_rule 3e68cff02b5817f8271f812d4788b60ec0259338d32b25ccf469d7962f1ec946 03_gradient_descent f43d7985171d043ae0e723888a535ecc1c6a2751d68263cbc4cda6e42a4d4a15 04_learning_rate 66054c6c356ec53be6209fe54ce9551358e51445355e776edc98be901ae730f6 05_convexity 541b7552e3353a915b0d8acc211c90405bf5f474211e4c15e8c3b706a36a9fde 06_normal_equation 577d21e71bc6acdad4466adae79f9f567686bd3dc98e8561457a624c66d842f1 07_capstone c7601fc24afd3a2b82cb51aaf1ee1a705ac06743d0b182e7a85f5b125f55a8df');
INSERT INTO "linreg_state" VALUES('batch',3);
INSERT INTO "linreg_state" VALUES('published','79d73e70dfdf412db56e70aa3c90ffcbf6a79bfa789d687686133fb355b8bfa9');
CREATE TABLE linreg_student (
    id TEXT PRIMARY KEY, key TEXT NOT NULL UNIQUE, label TEXT NOT NULL,
    name TEXT NOT NULL, lms TEXT NOT NULL, lms_id TEXT NOT NULL
);
INSERT INTO "linreg_student" VALUES('Ann Ash_100011','moodle:100011:ann ash','Ann Ash_100011','Ann Ash','moodle','100011');
INSERT INTO "linreg_student" VALUES('Bob Birch_100012','moodle:100012:birch bob','Bob Birch_100012','Bob Birch','moodle','100012');
INSERT INTO "linreg_student" VALUES('Cat Cedar_100013','moodle:100013:cat cedar','Cat Cedar_100013','Cat Cedar','moodle','100013');
INSERT INTO "linreg_student" VALUES('Ann Ash_200011','moodle:200011:ann ash','Ann Ash_200011','Ann Ash','moodle','200011');
INSERT INTO "linreg_student" VALUES('Bob Birch_200012','moodle:200012:birch bob','Bob Birch_200012','Bob Birch','moodle','200012');
INSERT INTO "linreg_student" VALUES('Cat Cedar_200013','moodle:200013:cat cedar','Cat Cedar_200013','Cat Cedar','moodle','200013');
CREATE TABLE linreg_submission (
    student TEXT NOT NULL, lesson TEXT NOT NULL,
    wanted INTEGER NOT NULL,  -- the file that counts
    file INTEGER,  -- the file whose marks are in nbgrader's tables
    on_time INTEGER,  -- the file that a late one replaced
    attention TEXT NOT NULL,  -- JSON
    page TEXT,  -- a digest of what the feedback page shows, and when it was written
    PRIMARY KEY (student, lesson)
);
INSERT INTO "linreg_submission" VALUES('Ann Ash_100011','00_start',1,1,NULL,'[]','e563bbaa14fb105dc2f124663e16879fd30d7cb1ca7a608e4787b39f3971096c 1798900697896247310');
INSERT INTO "linreg_submission" VALUES('Bob Birch_100012','00_start',2,2,NULL,'[]','9ae8c2da7b83428c1e0f1ef3b5299dd128cbce1d584753ea0608f7bf6c603962 1798900697896944480');
INSERT INTO "linreg_submission" VALUES('Cat Cedar_100013','00_start',3,3,NULL,'[]','4798451a075df69cc771f95cca99a2a08e6b4d565f7522d695733ca89b5c3086 1798900699338466323');
INSERT INTO "linreg_submission" VALUES('Ann Ash_200011','01_mse',4,4,NULL,'[]','cf3711d5c57c834e37a467b29dfff8dd7718234a51f804c8fea744a73ceeb414 1798900698725741601');
INSERT INTO "linreg_submission" VALUES('Bob Birch_200012','01_mse',7,7,NULL,'[]','078cf6f237223e17b4c7036299233f5440af8ca554df8385f3d290238d934f30 1798900699169151031');
INSERT INTO "linreg_submission" VALUES('Cat Cedar_200013','01_mse',6,6,NULL,'[]','09d4300a59ab02bb218c8cc7220cb8e5cdb0ddea564022a83520909e1f6eb67a 1798900698428523114');
CREATE TABLE notebook (id VARCHAR(32) NOT NULL, name VARCHAR(128) NOT NULL,
    assignment_id VARCHAR(32), kernelspec VARCHAR(1024), PRIMARY KEY (id), UNIQUE (name,
    assignment_id), FOREIGN KEY(assignment_id) REFERENCES assignment (id));
INSERT INTO "notebook" VALUES('2c011300bf00d060296cc2a9291592cd','00_start','7ee1e64ab13b474282a644a53857f9f7','{"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}');
INSERT INTO "notebook" VALUES('4927cd9a174bc3ce9dcb33718ed45583','01_mse','278d6d25c2d94435887a83257107b1f1','{"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}');
CREATE TABLE solution_cells (id VARCHAR(32) NOT NULL, PRIMARY KEY (id), FOREIGN
    KEY(id) REFERENCES base_cell (id));
INSERT INTO "solution_cells" VALUES('b707044f15e150bf1a2269f69fd13f5e');
INSERT INTO "solution_cells" VALUES('23ecd184e05cf38e888f32c88c93cfc0');
INSERT INTO "solution_cells" VALUES('ee08cb31278e314d7c03609a76a5dd72');
INSERT INTO "solution_cells" VALUES('1b59cc51b03c724a601371312a6684f8');
INSERT INTO "solution_cells" VALUES('5efbccb71209f1e1cb5ed525cfa60737');
INSERT INTO "solution_cells" VALUES('13da0dac4c19cfb19aa404b9953b4b44');
INSERT INTO "solution_cells" VALUES('2cb09f2ac13e85bd931b5be680497807');
INSERT INTO "solution_cells" VALUES('3a796ed2a51935a6b6e12721f891f74e');
INSERT INTO "solution_cells" VALUES('9ec52ebccc52aaabe038c4b548ebba4b');
INSERT INTO "solution_cells" VALUES('e34d93ff2b8dff0ed3cf885e3fe701f4');
CREATE TABLE source_cell (id VARCHAR(32) NOT NULL, name VARCHAR(128) NOT NULL,
    cell_type VARCHAR(8) NOT NULL, locked BOOLEAN NOT NULL, source TEXT, checksum VARCHAR(128),
    notebook_id VARCHAR(32), PRIMARY KEY (id), UNIQUE (name, notebook_id), FOREIGN KEY(notebook_id)
    REFERENCES notebook (id));
INSERT INTO "source_cell" VALUES('fc779c64bfcb78408d038a7285c13e88','l00-title','markdown',1,'# Lesson 0: How this course works

Five minutes here will save you time in every other lesson.

**By the end you can**

- run a cell, answer an exercise and ask for a hint,
- avoid a NumPy mistake that gives wrong numbers with no error message, and
- hand in your work.

## 1. Running cells

A notebook is a column of **cells**, which hold text or code. Click the code cell below and press **Shift+Enter**. That runs it and moves on. While it runs, `[*]` stands beside it, and then a number.','18898277b2037d2736b3bcf11110862e','2c011300bf00d060296cc2a9291592cd');
INSERT INTO "source_cell" VALUES('9321be52b4da339501eeb31d0f96f4f7','l00-setup','code',1,'import numpy as np

from linreg_helpers import check, hint, plots

three_penguins = np.array([3000.0, 4500.0, 5250.0])
print("Ready. Three penguins weigh", three_penguins, "grams.")','f61b3f1e6ce1dc9b9a19f9e1cb512582','2c011300bf00d060296cc2a9291592cd');
INSERT INTO "source_cell" VALUES('997ba676d8003a857a9260427f40c44e','l00-to-kilograms-task','markdown',1,'Python knows only the cells that you have run, so work from the top down, and start from the top again when you come back another day. If a cell never ends, stop it with **Kernel > Interrupt Kernel**.

That cell loaded NumPy, as `np`, and made an **array**. An array is like a list of numbers, except that arithmetic acts on every entry at once: `three_penguins + 100` adds 100 to all three. Two arrays of the same length add, subtract or multiply entry by entry.

## 2. Answering an exercise

Every exercise is one small function. The cell below it is a **check**, which tries the function and says what it finds. There are three rules.

1. **`return` the result.** `print` shows a value to you, but gives nothing to the check. Print as much as you like along the way.
2. **Use only the arguments** for data. Here that means `grams`, and not `three_penguins`. You may always use `np`. You may also call your earlier functions from the same notebook, but a mistake in one then costs you both marks.
3. **Leave the arguments unchanged.** For an array `a`, `a = a + 1` makes a new one. `a += 1` overwrites the array that the caller gave you.

### Exercise: `to_kilograms`

`grams` is an array of masses in grams. Return the same masses in kilograms, without rounding.

Replace the line `raise NotImplementedError()` with your code, and keep the `def` line as it is. Run that cell, then run the check below it. After every change, run both again.

Get it wrong on purpose first: try `return grams * 1000`, and read what the check says. Wrong tries cost nothing.','d140f18d5ba025ee7b80dfc6fa499151','2c011300bf00d060296cc2a9291592cd');
INSERT INTO "source_cell" VALUES('fa9103a3dfe6f9aad2d5eaaaa0585778','to_kilograms','code',0,'def to_kilograms(grams):
    """The same masses, in kilograms."""
    # YOUR CODE HERE
    raise NotImplementedError()','01841b68e1e9741e94e0f32b7223f1bd','2c011300bf00d060296cc2a9291592cd');
INSERT INTO "source_cell" VALUES('b85e12d0de8480ec2c0b756a848727f6','to_kilograms_test','code',1,'check.to_kilograms(to_kilograms)
### BEGIN HIDDEN TESTS
with check.hidden("other masses") as test:
    for size in (1, 4, 30):
        kilograms = test.rng.uniform(0.5, 7, size=size)
        test.expect(to_kilograms, 1000 * kilograms, gives=kilograms)
### END HIDDEN TESTS','8273344b895350d9122686bf76b0f39b','2c011300bf00d060296cc2a9291592cd');
INSERT INTO "source_cell" VALUES('e3df303f046fa8e9bae811b997d7fb40','l00-hints','markdown',1,'The check tries your function on a few small examples. When your work is marked, **hidden tests** try the same task on other data. They ask for nothing that the exercise does not say, so a function that really does the task passes them. One with the example''s numbers typed in does not.

Every exercise has three **hints**, and they cost no marks. Run the next cell three times to see them all: **Ctrl+Enter** runs a cell and stays on it. In other exercises, make a cell for the hint yourself, with the **+** button in the toolbar above the notebook.','65b80b0b0bc02b68f140f4162e85ca92','2c011300bf00d060296cc2a9291592cd');
INSERT INTO "source_cell" VALUES('87cb8652e388a7dfc9ae04df980b6c6c','l00-first-hint','code',1,'hint.to_kilograms()','8b1971a88c404a9f06b88ffe8905c753','2c011300bf00d060296cc2a9291592cd');
INSERT INTO "source_cell" VALUES('a5cb0c6e6e2dd5554915af0f0ba4c8b6','l00-shapes','markdown',1,'## 3. Shapes

An array''s **shape**, `a.shape`, lists its length in each direction. There are two ways to hold $m$ numbers:

- a **flat** array has shape `(m,)`, such as `[1, 2, 3]`;
- a **column** has shape `(m, 1)`, which is $m$ rows of one entry each, such as `[[10], [20], [30]]`.

On paper both are just vectors. To NumPy they differ.

**Predict first.** What is that column minus that flat array? Decide, then run the cell.','1b30bc6038c3cb65fdf18890a409722c','2c011300bf00d060296cc2a9291592cd');
INSERT INTO "source_cell" VALUES('ef6bf97050bd263a16852000a0305bba','l00-shapes-demo','code',1,'column = np.array([[10], [20], [30]])
flat = np.array([1, 2, 3])

print(column.shape, "minus", flat.shape, "has shape", (column - flat).shape)
print(column - flat)','d0f67499cc92aa40582ba2e3bb1150ac','2c011300bf00d060296cc2a9291592cd');
INSERT INTO "source_cell" VALUES('7bf886a48042c90d46f60310c8979174','l00-broadcasting','markdown',1,'You may have expected 9, 18 and 27. You got nine numbers, and no error.

When shapes differ, NumPy stretches the arrays to fit. This is called **broadcasting**. It treats the flat array as a row, of shape `(1, m)`. Then it repeats the column across and the row down, until both are $m \times m$. So every entry of one meets every entry of the other.

Run the next cell, then move the sliders to see where each number comes from.','f85c2a1bab0c62c9d8e89a5783f463b5','2c011300bf00d060296cc2a9291592cd');
INSERT INTO "source_cell" VALUES('fe3174cb84d0be236e47c70959341b81','l00-broadcast-figure','code',1,'plots.broadcast_table()','b5c4e624d2ba6c0fc092649792670733','2c011300bf00d060296cc2a9291592cd');
INSERT INTO "source_cell" VALUES('9b79fe2fc93c9bca9cbe3edc259c34a4','l00-mass-gain-task','markdown',1,'Only the diagonal pairs each entry with its own partner. Lesson 1 will square differences and take their mean. Do that to this table, and you have one innocent-looking number made mostly from the wrong pairs. So **this course keeps every vector flat**. If `a` is a column, `a.ravel()` returns its entries as a flat array.

### Exercise: `mass_gain`

The same $m$ penguins were weighed twice. `after` is a column, of shape `(m, 1)`, and `before` is flat, of shape `(m,)`. Return each penguin''s gain, which is after minus before, with shape `(m,)`.','efa7e34fc0d8671d33afc567cacd0f5c','2c011300bf00d060296cc2a9291592cd');
INSERT INTO "source_cell" VALUES('7cae65eadd159ec16a47a7e972ca7dba','mass_gain','code',0,'def mass_gain(after, before):
    """Each penguin''s later mass minus its earlier mass, as a flat array."""
    # YOUR CODE HERE
    raise NotImplementedError()','20e3d50fd53b8f970e278991c41fb898','2c011300bf00d060296cc2a9291592cd');
INSERT INTO "source_cell" VALUES('fce25507c6be1d4786f9c621b30caedf','mass_gain_test','code',1,'check.mass_gain(mass_gain)
### BEGIN HIDDEN TESTS
with check.hidden("other numbers of penguins") as test:
    for size in (2, 4, 30):
        earlier, gains = test.rng.uniform(3, 6, size=size), test.rng.normal(size=size)
        test.expect(mass_gain, (earlier + gains).reshape(size, 1), earlier, gives=gains)
### END HIDDEN TESTS','d5080a708d0ae8c162b73b316d3ed932','2c011300bf00d060296cc2a9291592cd');
INSERT INTO "source_cell" VALUES('a8c98e47a5b32cd1f1657efa7a6e99e7','l00-handing-in','markdown',1,'## 4. Handing in

Do this at the end of every lesson. Try it now.

1. **Save** the notebook with **Ctrl+S** (**Cmd+S** on a Mac). Only what is saved counts.
2. Open a terminal with **File > New > Terminal**. Type `linreg check` there, and press Enter. It runs your saved notebooks again from a fresh start, and shows how each exercise stands. So it catches an answer that was never saved, or that only worked thanks to a cell you have since deleted.
3. It prints **the path of the file to hand in**. Hand that file in where your instructor asks. The command itself sends nothing.

If you are studying alone, the same command shows your progress.

## Summary

- Write the function, run its cell, run the check. If you are stuck, ask for a hint.
- Return the result, use only the arguments, and leave them unchanged.
- `(m, 1)` minus `(m,)` is $m \times m$. Keep vectors flat, and print `.shape` when in doubt.
- Save, run `linreg check`, and hand in the file that it names.

**What we cannot do yet.** We can weigh a penguin, but we cannot predict its mass. That begins in [lesson 1](01_mse.ipynb), the file `01_mse.ipynb` beside this one.','66f2a3070849badc53a86ed9f2a2e405','2c011300bf00d060296cc2a9291592cd');
INSERT INTO "source_cell" VALUES('ce6c775d031a11113d1fe581554e00ca','l01-title','markdown',1,'# Lesson 1: Measuring error

Can you tell a penguin''s mass from the length of its flipper? Roughly, yes, with a straight line. But there are infinitely many lines, and before a computer can look for the best one, it needs a number that says how bad a given line is. This lesson builds that number.

**By the end you can**

- write a linear model with any number of features as one matrix product,
- compute its residuals, its mean squared error and its loss,
- see the loss as a function of the weights, and
- prove that the best constant prediction is the mean.

Allow about 40 minutes. Run each cell with **Shift+Enter**, starting with the one below.','ccd1329393bb418b8e313a93d9e6e23f','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('e1cd3e9d31ee177ba871af88ee66ccce','l01-setup','code',1,'import numpy as np

from linreg_helpers import check, datasets, hint, plots','22186084aaf8c4987960d7682125440e','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('ba75f7e5ac27cc9c01c6d035d57c6000','l01-small-case','markdown',1,'## 1. A case to do in your head

Here are three **examples**. Each has a **feature** $x$, which we know, and a **target** $y$, which we want to predict. Try the rule "$y$ is about $2x$", and write its **prediction** as $\hat y$ (say "y hat").

| feature $x$ | target $y$ | prediction $\hat y = 2x$ | miss $\hat y - y$ |
|:-:|:-:|:-:|:-:|
| 1 | 2 | 2 | 0 |
| 2 | 3 | 4 | +1 |
| 3 | 7 | 6 | −1 |

How bad is the rule? Adding up the misses gives $0 + 1 - 1 = 0$, a perfect score for a rule that is wrong twice. The misses have cancelled.

Square them first and they cannot: $0^2 + 1^2 + (-1)^2 = 2$. Shared among three examples, that is $2/3$. You have just computed a **mean squared error**. The rest of the lesson says the same thing for any data and any linear rule.','9938e2fa3c2e9a8aff3be1473801e5fd','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('467e56f53dbd43b5e498a2e32e711941','l01-one-feature','markdown',1,'## 2. From one feature to many

Our data for the whole course are 342 penguins, measured near Palmer Station in Antarctica. The target is body mass, and the first feature is flipper length.

*Data: Gorman, Williams and Fraser (2014), Palmer Station LTER; packaged by Horst, Hill and Gorman; CC0.*','eb4a704e4804eec3b72e5199c5897efc','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('bcf1f79a26f51aae94a0da2e47207b50','l01-penguin-figure','code',1,'plots.penguin_data()','3c85bdf21c58ca9088422aabf0c8fae8','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('357a136878685a77de70715b3133b73b','l01-hypothesis','markdown',1,'The dots lie in a straight band, so a line is a fair guess at the rule behind them. Such a guess is called a **hypothesis**, $h$:

$$h(x) = w_0 + w_1 x .$$

The numbers $w_0$ and $w_1$ are the **weights**. (The word has nothing to do with how heavy a penguin is, which we always call its mass.) The slope $w_1$ says how many grams each further millimetre adds. The **bias** $w_0$ is the prediction at $x = 0$: it shifts the whole line, upwards if it is positive and downwards if it is negative.

With more features, such as the length $x_2$ and depth $x_3$ of the bill beside the flipper length $x_1$, each gets its own weight:

$$h(x) = w_0 + w_1 x_1 + w_2 x_2 + w_3 x_3 .$$

Every term is a weight times a feature, except the first. We can remove that exception by inventing a feature $x_0$ that **equals 1 for every example**. Then $w_0 = w_0 x_0$, and with $n$ weights in all, the hypothesis is a **dot product**, which multiplies matching entries and adds them up:

$$h(x) = w_0 x_0 + w_1 x_1 + \dots + w_{n-1} x_{n-1} = w \cdot x .$$

Here $x$ is the vector of one example''s features, $x_0 = 1$ included, and $w$ is the vector of weights. Both have $n$ entries.

To hold $m$ examples, stack their vectors as the rows of a matrix $X$. A superscript $(i)$ picks the example and a subscript $j$ picks the feature, so $x^{(i)}_j$ stands in row $i$ and column $j$. For the three examples of section 1, $m = 3$ and $n = 2$:

$$X = \begin{bmatrix} x^{(1)}_0 & x^{(1)}_1 \\ x^{(2)}_0 & x^{(2)}_1 \\ x^{(3)}_0 & x^{(3)}_1 \end{bmatrix} = \begin{bmatrix} 1 & 1 \\ 1 & 2 \\ 1 & 3 \end{bmatrix}, \qquad y = \begin{bmatrix} y^{(1)} \\ y^{(2)} \\ y^{(3)} \end{bmatrix} = \begin{bmatrix} 2 \\ 3 \\ 7 \end{bmatrix} .$$

On paper we count examples from 1. Python counts rows from 0, so example $(1)$ is `X[0]`.','7b185a4798977e1193f86d65171c44fe','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('46ad87537df3d94adcbd2ea29b129193','l01-add-bias-task','markdown',1,'### Exercise: `add_bias`

Measurements arrive without the column of ones. Given a 2-D array `X` of them, one row per example, return a new 2-D array with a column of ones in front. For example, `[[5, 7], [2, 3]]` becomes `[[1, 5, 7], [1, 2, 3]]`.

Three tools will help. `len(X)` is the number of rows. `np.ones(4)` is a flat array of four ones. `np.column_stack([a, b])` sets the arrays `a` and `b` side by side, and takes a flat one as a column.

Replace the line `raise NotImplementedError()` with your code, run the cell, then run the check below it. Here and in every exercise, leave the arguments unchanged. If you are stuck, run `hint.add_bias()` in a new cell.','56ebfcaf9f5a935318966ac0ef1292a5','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('793f1dded596fb0d30a861f3adef95b2','add_bias','code',0,'def add_bias(X):
    """A new array: a column of ones, then the columns of X."""
    # YOUR CODE HERE
    raise NotImplementedError()','b8f907bc8506ca4ca24d6a1e4c6d6109','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('9d1e06fd8a3123d638de5a8eb8275bd5','add_bias_test','code',1,'check.add_bias(add_bias)
### BEGIN HIDDEN TESTS
with check.hidden("other numbers of examples and features") as test:
    for rows, columns in [(1, 3), (6, 1), (4, 4), (25, 5)]:
        table = test.rng.normal(size=(rows, columns))
        test.expect(add_bias, table, gives=[[1, *row] for row in table])
### END HIDDEN TESTS','1591552139430fe999d9cc1e679f08de','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('2b3ab68d03cf9856dfe3484570ee475c','l01-matrix-product','markdown',1,'## 3. All predictions at once

The prediction for example $i$ is $\hat y^{(i)} = w \cdot x^{(i)}$: row $i$ of $X$, dotted with $w$. Taking the dot product of every row with one vector is exactly what a matrix product does. For the rule $2x$, whose weights are $w_0 = 0$ and $w_1 = 2$:

$$\hat y = Xw = \begin{bmatrix} 1 & 1 \\ 1 & 2 \\ 1 & 3 \end{bmatrix} \begin{bmatrix} 0 \\ 2 \end{bmatrix} = \begin{bmatrix} 1 \cdot 0 + 1 \cdot 2 \\ 1 \cdot 0 + 2 \cdot 2 \\ 1 \cdot 0 + 3 \cdot 2 \end{bmatrix} = \begin{bmatrix} 2 \\ 4 \\ 6 \end{bmatrix} .$$

Those are the predictions in the table of section 1.

### Exercise: `predict`

Return the $m$ predictions, with shape `(m,)`. `X` has shape `(m, n)` and **already has its column of ones**, as it will from now on. `w` has shape `(n,)`. In NumPy the matrix product is `@`, while `*` multiplies entry by entry.','e8deaee8b60ded61a29f18e5688c423d','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('f99cc05a5864ec6407c131c823709406','predict','code',0,'def predict(X, w):
    """One prediction for each row of X."""
    # YOUR CODE HERE
    raise NotImplementedError()','7d536dc3782964808941f19e5418357d','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('db7ef40af30d9ad3304f7de1008e2e29','predict_test','code',1,'check.predict(predict)
### BEGIN HIDDEN TESTS
with check.hidden("other numbers of examples and features") as test:
    for rows, columns in [(1, 3), (7, 1), (4, 4), (20, 6)]:
        table, weights = test.rng.normal(size=(rows, columns)), test.rng.normal(size=columns)
        table[:, 0] = 1
        test.expect(predict, table, weights, gives=[sum(row * weights) for row in table])
### END HIDDEN TESTS','a0e61a4f79795da7bfc71c53e428a1ad','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('a6054e55d14bc5bf5ba8ea19cfb47628','l01-by-eye','markdown',1,'The next figure draws its line with your `predict`.

**Predict first.** The line starts out too flat. When you make it steeper, must the bias go up or down to keep the line among the penguins? Decide, then try to fit the line by eye.','ee66bc07afba0f016898cc5c4380ed9d','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('4589b438441d4e9123090c87701be9f7','l01-by-eye-figure','code',1,'plots.line_by_eye(predict)','808dc94507457a8854f9cd75e273c460','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('9b3086b7de599727136526f02d2cd1ec','l01-residuals-task','markdown',1,'The bias must go down. The line pivots where $x = 0$, far to the left of the picture, so a steeper line passes over all the penguins unless it starts lower. A good fit has a bias of several thousand grams below zero. No penguin has a flipper of length 0, so that is not a mass: it only puts the line in the right place.

Several settings probably looked equally good. To choose between them we need a number.

## 4. Residuals

The miss on one example is its **residual**, which is **prediction minus target**:

$$r^{(i)} = \hat y^{(i)} - y^{(i)} .$$

Some books subtract the other way round. Either works if you keep to it, and this order will save us a minus sign in lesson 2.

### Exercise: `residuals`

`y_hat` and `y` both have shape `(m,)`. Return the $m$ residuals, with the same shape.','b31a8f9edf55758f8a9e8e2d8b1c8ee0','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('819116cc4a8147abe925e859fd92e956','residuals','code',0,'def residuals(y_hat, y):
    """The signed miss on each example."""
    # YOUR CODE HERE
    raise NotImplementedError()','9ff25ae498d477fdddb96fdcbe465658','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('f676b752b759181fcd2c82ec29053a8c','residuals_test','code',1,'check.residuals(residuals)
### BEGIN HIDDEN TESTS
with check.hidden("other numbers of examples") as test:
    for size in (1, 6, 40):
        targets, misses = test.rng.normal(size=(2, size))
        test.expect(residuals, targets + misses, targets, gives=misses)
### END HIDDEN TESTS','6ca79fba36e06e71c6d1251010caab49','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('e68ab1a0c79bfec1b73e22ddd9a0e82c','l01-squares','markdown',1,'## 5. The mean squared error

To turn $m$ residuals into one score, square each and take the mean. This is the **mean squared error**:

$$\text{MSE} = \frac{1}{m} \sum_{i=1}^{m} \left(r^{(i)}\right)^2 = \frac{1}{m} \sum_{i=1}^{m} \left(\hat y^{(i)} - y^{(i)}\right)^2 .$$

**Why the mean?** A plain sum would double if we measured twice as many penguins, though the line would be no worse.

**Why squares?** Absolute values would also stop the misses from cancelling. Squares do two more things:

- They weigh large misses more. One miss of 10 costs 100, while ten misses of 1 cost only 10 between them. That is a choice, and it has a price: one wild measurement can drag the line a long way.
- They are smooth. The graph of $|r|$ has a corner at 0, but $r^2$ has the derivative $2r$ everywhere, and derivatives are how we will find the best line.

### Exercise: `mse`

`y_hat` and `y` both have shape `(m,)`. Return their mean squared error, as one number.

For an array `a`, `a ** 2` squares every entry, `np.sum(a)` adds the entries up, and `np.mean(a)` is their mean. The letter $m$ exists only on paper: in code it is `len(y)`.','c49f1222bc0ae8cd3be30ccbab1d6c5b','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('8515667c382367ea1856f0b516b63217','mse','code',0,'def mse(y_hat, y):
    """The mean of the squared residuals."""
    # YOUR CODE HERE
    raise NotImplementedError()','e05da8bb0b23131fc1bd68857ec9fb97','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('4db4046a5b6ad92b53f80304cc2eb495','mse_test','code',1,'check.mse(mse)
### BEGIN HIDDEN TESTS
with check.hidden("other numbers of examples") as test:
    for size in (1, 6, 40):
        targets, misses = 3 * test.rng.normal(size=(2, size))
        test.expect(mse, targets + misses, targets, gives=sum(e * e for e in misses) / size)
with check.hidden("a perfect fit") as test:
    test.expect(mse, [2.5, -1, 7], [2.5, -1, 7], gives=0)
with check.hidden("misses as large as the penguins''") as test:
    test.expect(mse, [4000, 3000, 6500], [3700, 3600, 3500], gives=3_150_000)
### END HIDDEN TESTS','d53ebfb6ae997bf3adc63ce4c7509bc2','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('da57a1de6b0d962581d1df869f76280b','l01-squares-prompt','markdown',1,'A squared residual really is a square: the one whose side is the gap between the point and the line. Here are the three examples of section 1. To keep to one slider we leave the bias out, so the line is $h(x) = wx$, where $w$ and $x$ are single numbers again.

**Predict first.** At $w = 2$ the first example is hit exactly, and the MSE is $2/3$. Can any slope do better?','8294306323df845133d7e2fe38d7ed60','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('99695f0108df8b379d0aa76812bbfd2b','l01-squares-figure','code',1,'plots.residual_squares(mse)','dc1ccc3f98dc68190eacc8698ebb8f6f','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('9e55acffada3a4d0844dda3ed85ec7e6','l01-loss','markdown',1,'A slightly steeper line does: $w = 2.05$ gives an MSE of 0.65. It gives up the exact hit and lets the second square grow, because the third shrinks by more. The best line need not pass through any example.

## 6. The loss is a function of the weights

As you moved the slider, the data stood still and only the weight changed. That is the view to take from now on: **the data are constants, and the weights are the variables**. The error, seen as a function of the weights, is called the **loss** (or cost), $J$:

$$J(w) = \frac{1}{2}\,\text{MSE} = \frac{1}{2m} \sum_{i=1}^{m} \left(w \cdot x^{(i)} - y^{(i)}\right)^2 .$$

**Why the ½?** Only for tidiness. Differentiating a square brings down a 2, and the ½ will cancel it. Halving every score does not change which weights score lowest. Keep the two names apart, though: the MSE has no ½, and $J$ has.

### Exercise: `loss_of_slope`

Write $J$ out in full, with the factor in front, for the three examples $(x, y) = (1, 2)$, $(2, 3)$ and $(3, 7)$, and the line $h(x) = wx$, which has no bias. Here `w` is a single number. Return $J(w)$ with the data typed in as numbers. There is no need to simplify: the check shows your formula as maths, and accepts any equivalent form.','32b556a42b7b0fb9250b3f805317df4e','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('91aceb9a0635b11ab9733ed10f39b767','loss_of_slope','code',0,'def loss_of_slope(w):
    """J(w) for h(x) = w x, on the examples (1, 2), (2, 3) and (3, 7)."""
    # YOUR CODE HERE
    raise NotImplementedError()','dcef1bb945f87cfdc954a746a939ef86','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('6ed7bd747e5d8d1829e1e2b6f2581ca2','loss_of_slope_test','code',1,'check.loss_of_slope(loss_of_slope)
### BEGIN HIDDEN TESTS
with check.hidden("other slopes") as test:
    for slope in test.rng.uniform(-5, 5, size=4).tolist():
        test.expect(loss_of_slope, slope, gives=np.polyval([14, -58, 62], slope) / 6)
### END HIDDEN TESTS','f72d7ed0479ac2100fbe7d986e19d5e4','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('ce444f69116aeea1cb60624490fd2b2b','l01-loss-task','markdown',1,'Each of your three terms has the form $(wx - y)^2$, which multiplies out to $x^2 w^2 - 2xy\,w + y^2$. Add them, and you still have only $w^2$, $w$ and a constant, with a positive number in front of $w^2$. So the loss is a **parabola** that opens upwards. More examples only add more terms of the same kind.

### Exercise: `loss`

Now for any data. `X` has shape `(m, n)` with its column of ones, `y` has shape `(m,)` and `w` has shape `(n,)`. Return $J(w)$, as one number. You may call your `predict` and your `mse`.','3f23173fa924760d80f3579ca4371cab','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('1fa37a718f9137577f6e6f5a1b05ed22','loss','code',0,'def loss(X, y, w):
    """J(w): half the mean squared error of the weights w."""
    # YOUR CODE HERE
    raise NotImplementedError()','567d63580e66aa127cb1d922ea11fcd9','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('28b8d149343f0565147cb4f86b8ee7ec','loss_test','code',1,'check.loss(loss)
### BEGIN HIDDEN TESTS
with check.hidden("other numbers of examples and features") as test:
    for rows, columns in [(1, 3), (7, 1), (4, 4), (20, 6)]:
        table, weights = test.rng.normal(size=(rows, columns)), test.rng.normal(size=columns)
        table[:, 0] = 1
        misses = test.rng.normal(size=rows)
        targets = table.dot(weights) - misses
        test.expect(loss, table, targets, weights, gives=sum(misses * misses) / (2 * rows))
### END HIDDEN TESTS','337d1c667a9b54a9c0fc2be6b2fef737','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('32d59ad78a2c154a67fef781169e4ebc','l01-parabola-prompt','markdown',1,'Back to the penguins. We hold the bias at −5800 and vary the slope, so the loss is again a function of one number. On the left, the axes are the data. On the right, the horizontal axis is the *weight*, and each whole line has become one point.

**Predict first.** Will the lowest point of the curve touch zero?','56d2ca678bb8c441466776983885e52e','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('c17dd32103c52ae218f44c2223d5ef53','l01-parabola-figure','code',1,'plots.loss_parabola(loss)','296d0c1ae67268832f2adcfe6d6e1353','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('390afb2061ea5520ce4d8913eb19ee1b','l01-constant','markdown',1,'It does not. A loss of 0 would need every penguin exactly on the line. The lowest point is near $w_1 = 49.8$, where $J$ is about 77,000.

Is that good? The loss is in square grams, so the number means little until we have something to compare it with.

## 7. The best constant is the mean

The simplest model ignores the flipper and predicts one number $c$ for every penguin. Its loss is

$$J(c) = \frac{1}{2m} \sum_{i=1}^{m} \left(c - y^{(i)}\right)^2 .$$

Which $c$ is best? Write $\bar y = \frac{1}{m} \sum_i y^{(i)}$ (say "y bar") for the mean of the targets, where $\sum_i$ is short for $\sum_{i=1}^{m}$. Split each residual in two, by subtracting $\bar y$ and adding it back:

$$c - y^{(i)} = (c - \bar y) + \left(\bar y - y^{(i)}\right) .$$

Square both sides, using $(a + b)^2 = a^2 + 2ab + b^2$:

$$\left(c - y^{(i)}\right)^2 = (c - \bar y)^2 + 2 (c - \bar y) \left(\bar y - y^{(i)}\right) + \left(\bar y - y^{(i)}\right)^2 .$$

Add this up over the $m$ examples. The factor $c - \bar y$ is the same for all of them, so the first term occurs $m$ times, and the factor comes out of the second sum:

$$\sum_i \left(c - y^{(i)}\right)^2 = m (c - \bar y)^2 + 2 (c - \bar y) \sum_i \left(\bar y - y^{(i)}\right) + \sum_i \left(\bar y - y^{(i)}\right)^2 .$$

The middle sum is zero, by the definition of the mean:

$$\sum_i \left(\bar y - y^{(i)}\right) = m \bar y - \sum_i y^{(i)} = m \bar y - m \bar y = 0 .$$

Drop it, and divide what is left by $2m$:

$$J(c) = \frac{1}{2} (c - \bar y)^2 + \frac{1}{2m} \sum_i \left(\bar y - y^{(i)}\right)^2 .$$

The second term has no $c$ in it. The first is a square, so it is never negative, and it is zero only at $c = \bar y$. **The best constant is the mean.**

### Exercise: `baseline_loss`

Finish the derivation. `y` has shape `(m,)`. Return the lowest loss $J$ that a constant prediction can reach on it, as one number.','5040ed5cd81badf7da45109f5e5f9d51','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('d12bdd8cfb3eb0cc00569189d15795c3','baseline_loss','code',0,'def baseline_loss(y):
    """The loss J of the best constant prediction."""
    # YOUR CODE HERE
    raise NotImplementedError()','6332948aaac76339014d8d70931bbfe9','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('8b5f72e5bddb92a8054f21067895ef5e','baseline_loss_test','code',1,'check.baseline_loss(baseline_loss)
### BEGIN HIDDEN TESTS
with check.hidden("other targets") as test:
    for size in (1, 6, 40):
        targets = 5 + 3 * test.rng.normal(size=size)
        pair_gaps = np.subtract.outer(targets, targets)
        test.expect(baseline_loss, targets, gives=(pair_gaps**2).sum() / (4 * size**2))
### END HIDDEN TESTS','e9428bf8ad5bbf60c368aca431db7744','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('688aef7b6f89add78a74f1ed3f4f4f67','l01-constant-prompt','markdown',1,'The next figure tries every constant on the penguins, and marks the loss that your function gives.

**Predict first.** The line with the flipper had a loss of about 77,000. Will the best constant''s be a little more than that, or several times as much?','bc0b19ca13f857140be0d1d7a213a9d6','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('26c408403dc72abcd97a85e0e8c0ade9','l01-constant-figure','code',1,'plots.constant_model(baseline_loss)','cab129cf42649f28ea0ea64861beabd9','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('609e57000d4619ad838ad00ada434a8d','l01-question','markdown',1,'About four times as much. The mean mass is 4,202 g, and always predicting it has a loss of about 321,000. The line reached about 77,000, so knowing the flipper length removes roughly three quarters of the loss.

## 8. In your own words

A friend wants to score a line by the mean of its residuals, with no squares: "zero is perfect".

1. Give a line that scores zero on the penguins and is still a poor fit, and say why it scores zero.
2. Your friend switches to the MSE, while you use $J$. Will you agree on the best line? Why?

Double-click the cell below, and answer in three to five sentences. A person will mark it.','ff57d8965d8fa6d6987bc244cb6e1328','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('8b19904522568614c8178949ec5080ea','why_squares','markdown',0,'YOUR ANSWER HERE','0fa72e2e4f0dd7139697b88652ff783d','4927cd9a174bc3ce9dcb33718ed45583');
INSERT INTO "source_cell" VALUES('2e96afbad42f9398d6e8eb029aad1a6b','l01-summary','markdown',1,'## Summary

- With $x_0 = 1$, the bias is an ordinary weight, and all predictions are $\hat y = Xw$.
- A residual is prediction minus target, and the MSE is the mean of their squares.
- The loss $J = \text{MSE}/2$ is a function of the weights. Along one weight it is a parabola.
- The best constant is the mean, and its loss is the score to beat.

Other courses write the same things with other letters:

| Here | Elsewhere | Watch for |
|:--|:--|:--|
| weights $w$ | $\theta$ or $\beta$ | |
| bias $w_0$, first | $b$, kept apart or put last | the column of ones is then missing or last |
| $n$ counts the bias | $n$ leaves it out | their $X$ has $n + 1$ columns |
| learning rate $\gamma$ (lesson 3) | $\alpha$ or $\eta$ | |
| $J = \frac{1}{2m} \sum r^2$ | $\frac{1}{m} \sum r^2$ | same best weights, but every derivative is 2 times ours |
| $J = \frac{1}{2m} \sum r^2$ | $\sum r^2$ | same best weights, but every derivative is $2m$ times ours |

**What we cannot do yet.** The loss scores weights, but it does not find them. We slid one weight by hand, and someone handed us the other. Trying 100 values for each of five weights would take ten billion evaluations. We need the loss to tell us *which way* to move each weight. That is a derivative, and lesson 2 works it out.','1159d0ae7e58b79a2efbad46d19f7542','4927cd9a174bc3ce9dcb33718ed45583');
CREATE TABLE student (id VARCHAR(128) NOT NULL, first_name VARCHAR(128), last_name
    VARCHAR(128), email VARCHAR(128), lms_user_id VARCHAR(128), PRIMARY KEY (id));
INSERT INTO "student" VALUES('Ann Ash_100011',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('Bob Birch_100012',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('Cat Cedar_100013',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('Ann Ash_200011',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('Bob Birch_200012',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('Cat Cedar_200013',NULL,NULL,NULL,NULL);
CREATE TABLE submitted_assignment (id VARCHAR(32) NOT NULL, assignment_id VARCHAR(32),
    student_id VARCHAR(128), timestamp DATETIME, extension DATETIME, PRIMARY KEY (id), UNIQUE
    (assignment_id, student_id), FOREIGN KEY(assignment_id) REFERENCES assignment (id), FOREIGN
    KEY(student_id) REFERENCES student (id));
INSERT INTO "submitted_assignment" VALUES('356fd3bbb2f392085f4ae69c56fb133f','7ee1e64ab13b474282a644a53857f9f7','Ann Ash_100011',NULL,NULL);
INSERT INTO "submitted_assignment" VALUES('76bda10cf0a980bb4ade4340c213827d','7ee1e64ab13b474282a644a53857f9f7','Bob Birch_100012',NULL,NULL);
INSERT INTO "submitted_assignment" VALUES('9cd389315ac1fcdc02e194503a7b0985','7ee1e64ab13b474282a644a53857f9f7','Cat Cedar_100013',NULL,NULL);
INSERT INTO "submitted_assignment" VALUES('91fc0f17093cdb5e64a09f3c896ad38c','278d6d25c2d94435887a83257107b1f1','Ann Ash_200011',NULL,NULL);
INSERT INTO "submitted_assignment" VALUES('86030e3f8e90fd3cff7d855952c70f08','278d6d25c2d94435887a83257107b1f1','Bob Birch_200012',NULL,NULL);
INSERT INTO "submitted_assignment" VALUES('5f1f13b584dd028b177064687e1cfe48','278d6d25c2d94435887a83257107b1f1','Cat Cedar_200013',NULL,NULL);
CREATE TABLE submitted_notebook (id VARCHAR(32) NOT NULL, assignment_id VARCHAR(32),
    notebook_id VARCHAR(32), flagged BOOLEAN, late_submission_penalty FLOAT, PRIMARY KEY (id),
    UNIQUE (notebook_id, assignment_id), FOREIGN KEY(assignment_id) REFERENCES submitted_assignment
    (id), FOREIGN KEY(notebook_id) REFERENCES notebook (id));
INSERT INTO "submitted_notebook" VALUES('6171f31ed016d5f8fc1155156fcc4fe6','356fd3bbb2f392085f4ae69c56fb133f','2c011300bf00d060296cc2a9291592cd',0,NULL);
INSERT INTO "submitted_notebook" VALUES('9351651989761cf2cddae3dd403e9784','76bda10cf0a980bb4ade4340c213827d','2c011300bf00d060296cc2a9291592cd',0,NULL);
INSERT INTO "submitted_notebook" VALUES('ec6258659a96a540be967aaa88380e80','9cd389315ac1fcdc02e194503a7b0985','2c011300bf00d060296cc2a9291592cd',0,NULL);
INSERT INTO "submitted_notebook" VALUES('30a404b14987963a2a312280e9632c43','91fc0f17093cdb5e64a09f3c896ad38c','4927cd9a174bc3ce9dcb33718ed45583',0,NULL);
INSERT INTO "submitted_notebook" VALUES('c78b9bfca2c94dd7d5ea0ebfb8574337','86030e3f8e90fd3cff7d855952c70f08','4927cd9a174bc3ce9dcb33718ed45583',0,NULL);
INSERT INTO "submitted_notebook" VALUES('e8df767dd7a269f1a2d02b520add9621','5f1f13b584dd028b177064687e1cfe48','4927cd9a174bc3ce9dcb33718ed45583',0,NULL);
CREATE TABLE task_cells (id VARCHAR(32) NOT NULL, max_score FLOAT NOT NULL, cell_type
    VARCHAR(8) NOT NULL, PRIMARY KEY (id), FOREIGN KEY(id) REFERENCES base_cell (id));
CREATE INDEX linreg_student_label ON linreg_student (label);
CREATE INDEX linreg_student_any_case ON linreg_student (id COLLATE NOCASE);
CREATE INDEX linreg_note_student ON linreg_note (student);
CREATE INDEX linreg_grade_notebook ON grade (notebook_id);
CREATE INDEX linreg_comment_notebook ON comment (notebook_id);
CREATE INDEX linreg_submitted_notebook_assignment ON submitted_notebook (assignment_id);
COMMIT;
