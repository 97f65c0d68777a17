/// Declares an enum of plain choices with `ALL` and `label`. The first is the default.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $first:ident = $first_label:literal, $($(#[$help:meta])* $other:ident = $label:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            #[default]
            $first,
            $($(#[$help])* $other,)+
        }

        impl $name {
            pub const ALL: [Self; [$first_label, $($label),+].len()] = [Self::$first, $(Self::$other),+];

            /// What the editor and the packs call it.
            pub fn label(self) -> &'static str {
                match self {
                    Self::$first => $first_label,
                    $(Self::$other => $label,)+
                }
            }
        }
    };
}

pub(crate) use choice;
